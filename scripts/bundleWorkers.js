import { build } from 'vite'

const WORKER_QUERY = '?worker_file&type=module'

/**
 * Serves each worker as one script, as the package ships it. Vite's server would have every new worker fetch its
 * modules one by one, which takes longer than most tests.
 */
export function bundleWorkers() {
  return {
    name: 'sward:bundle-workers',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(WORKER_QUERY)) return null
      const { output } = await build({
        configFile: false,
        publicDir: false,
        logLevel: 'warn',
        resolve: { alias: this.environment.config.resolve.alias },
        build: {
          write: false,
          minify: false,
          modulePreload: false,
          target: 'esnext',
          rolldownOptions: { input: id.slice(0, -WORKER_QUERY.length), output: { codeSplitting: false } },
        },
      })
      for (const module of output[0].moduleIds) if (module.endsWith('.ts')) this.addWatchFile(module)
      return { code: output[0].code, map: { mappings: '' }, moduleType: 'js' }
    },
  }
}
