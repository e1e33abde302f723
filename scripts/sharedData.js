import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import sirv from 'sirv'

/** Third-party sample files, kept beside the checkout and never in it. */
export const sharedDataFolder = fileURLToPath(new URL('../../shared/data/', import.meta.url))

export const hasSharedData = existsSync(sharedDataFolder)

/** Serves the samples at /shared. A missing one gets a 404, where Vite would answer with an HTML page. */
export function serveSharedData() {
  return {
    name: 'sward:shared-data',
    configureServer({ middlewares }) {
      if (hasSharedData) middlewares.use('/shared', sirv(sharedDataFolder, { dev: true }))
      middlewares.use('/shared', (_request, response) => response.writeHead(404).end('Not found'))
    },
  }
}
