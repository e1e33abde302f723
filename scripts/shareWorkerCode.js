import { fileURLToPath } from 'node:url'
import { build } from 'vite'

const source = (path) => fileURLToPath(new URL(`../src/${path}`, import.meta.url))

const SERVICE = source('streaming/builders/tileService.ts')
const INLINE_WORKER = `${source('streaming/builders/tileWorker.ts')}?worker&inline`
/** It is no file, but is named as one, since the build keeps each module's path. */
const SHARED = source('streaming/builders/sharedCode.js')

const START_WORKER = `
import { createSharedCode } from ${JSON.stringify(SHARED)}

export default function TileWorker(options) {
  const script = \`'use strict'; URL.revokeObjectURL(location.href); (\${createSharedCode})().serveTiles()\`
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }))
  const worker = new Worker(url, options)
  worker.addEventListener('error', () => URL.revokeObjectURL(url))
  return worker
}`

/** Bundles some code into a script that defines `exported`. Also gives the names that each of its modules exports. */
async function bundle(code) {
  const exports = new Map()
  const entry = {
    name: 'sward:entry',
    enforce: 'pre',
    resolveId: (id) => (id === SHARED ? id : null),
    load: (id) => (id === SHARED ? code : null),
    generateBundle(_, chunks) {
      for (const id of Object.values(chunks)[0].moduleIds)
        if (id.endsWith('.ts')) exports.set(id, this.getModuleInfo(id).exports)
    },
  }
  const [{ output }] = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [entry],
    build: {
      // A user's build would replace newer syntax by calls to helpers outside the function, which a worker lacks.
      target: 'es2015',
      write: false,
      minify: false,
      lib: { entry: SHARED, name: 'exported', formats: ['iife'] },
      // Fields become assignments, where they would become slow calls to a helper.
      rolldownOptions: { transform: { assumptions: { setPublicClassFields: true } } },
    },
  })
  return { script: output[0].code, exports }
}

/**
 * The page needs nearly all of the tile worker's code too, and an inlined worker would be a second copy of it. This puts
 * that code in one function: the page calls it, and workers start from its text.
 */
export function shareWorkerCode() {
  let exports
  let script
  return {
    name: 'sward:share-worker-code',
    enforce: 'pre',
    async buildStart() {
      ;({ exports } = await bundle(`export * from ${JSON.stringify(SERVICE)}`))
      // Named one by one, so that a name which two modules export fails the build.
      const lines = [...exports].map(([id, names]) => `export { ${names} } from ${JSON.stringify(id)}`)
      ;({ script } = await bundle(lines.join('\n')))
    },
    resolveId: (id) => (id === SHARED ? id : null),
    load(id) {
      if (id === INLINE_WORKER) return START_WORKER
      if (id === SHARED)
        return `export function createSharedCode() {\n${script}\nreturn exported\n}\nexport const shared = createSharedCode()`
      if (exports.has(id))
        return `import { shared } from ${JSON.stringify(SHARED)}\nexport const { ${exports.get(id)} } = shared`
    },
  }
}
