import { fileURLToPath } from 'node:url'
import { build, normalizePath } from 'vite'
import { inlineNumbers } from './inlineNumbers.js'
import { shortenNames } from './shortenNames.js'
import { sourceProgram } from './typeProgram.js'
import { splitIntoParts } from './workerParts.js'

const source = (path) => normalizePath(fileURLToPath(new URL(`../src/${path}`, import.meta.url)))
const quote = JSON.stringify

const WORKER = source('streaming/builders/tileWorker.ts')
const SERVICE = source('streaming/builders/tileService.ts')
const OPTIONAL_CODE = source('core/optionalCode.ts')
/** These are no files, but are named as files, since the build keeps each module's path. */
const RUNTIME = source('streaming/builders/runPart.js')
const partPath = (index) => source(`streaming/builders/part${index}.js`)

/** A part is a function. It reads its imports from `$parts`, and stores its exports there as an array. */
const runtime = (serveTiles) => `
const exported = []
const loaded = []

export function runPart(part, needed) {
  loaded.push(part)
  return part(exported, needed)
}

export default function TileWorker(options) {
  const script = \`'use strict';URL.revokeObjectURL(location.href);{const $parts=[];for(const part of[\${loaded}])part($parts);${serveTiles}()}\`
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }))
  const worker = new Worker(url, options)
  worker.addEventListener('error', () => URL.revokeObjectURL(url))
  return worker
}`

/** Finds an export. `alias` is its name in generated code, where two modules' names could collide. */
function locate(parts, { path, name }) {
  const part = parts.findIndex(({ paths }) => paths.includes(path))
  const index = parts[part].exports.findIndex((item) => item.path === path && item.name === name)
  return { part, alias: `${name}$${index}`, value: `$parts[${part}][${index}]` }
}

/** Bundles a part into statements that need nothing but `$parts`. */
async function bundlePart(parts, index) {
  const { paths, exports, imports, provides } = parts[index]
  const aliasOf = (item) => locate(parts, item).alias
  const provideCode = locate(parts, { path: OPTIONAL_CODE, name: 'provideCode' }).value
  const entry = [
    ...exports.map((item) => `import { ${item.name} as ${aliasOf(item)} } from ${quote(item.path)}`),
    `$parts[${index}] = [${exports.map(aliasOf)}]`,
    ...provides.map((item) => `${provideCode}({ ${item.local}: ${aliasOf(item)} })`),
  ]
  function load(id) {
    if (id === partPath(index)) return entry.join(';\n')
    if (paths.includes(id) || !parts.some((part) => part.paths.includes(id))) return null
    const taken = imports.filter(({ path }) => path === id)
    return taken.map((item) => `export const ${item.name} = ${locate(parts, item).value}`).join('\n')
  }
  const [{ output }] = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [
      { name: 'sward:part', enforce: 'pre', resolveId: (id) => (id === partPath(index) ? id : null), load },
      inlineNumbers(),
      shortenNames(),
    ],
    build: {
      // A user's build would replace newer syntax by calls to helpers outside the function, which a worker lacks.
      target: 'es2015',
      write: false,
      minify: false,
      lib: { entry: partPath(index), formats: ['es'] },
      rolldownOptions: {
        checks: { bundlerTimings: false },
        // Fields become assignments, where they would become slow calls to a helper.
        transform: { assumptions: { setPublicClassFields: true } },
      },
    },
  })
  // Each part would hold a copy of this helper, and for plain data `Object.assign` does the same.
  return output[0].code.replace(/(?<!function )\b_objectSpread2\(/g, 'Object.assign(')
}

/** The module that runs a part on the page. */
async function partModule(parts, index) {
  const { exports, imports, provides } = parts[index]
  // A part that provides code calls `provideCode`, even if its own modules take nothing from the first part.
  const taken = provides.length > 0 ? [...imports, { path: OPTIONAL_CODE, name: 'provideCode' }] : imports
  const needed = new Map(taken.map((item) => locate(parts, item)).map(({ part, alias }) => [part, alias]))
  const aliases = exports.map((item) => locate(parts, item).alias)
  // One import from each part that it needs is passed along, or a bundler would drop that part as unused.
  return [
    `import { runPart } from ${quote(RUNTIME)}`,
    ...[...needed].map(([part, alias]) => `import { ${alias} as part${part} } from ${quote(partPath(part))}`),
    `export const [${aliases}] = runPart(function ($parts) {`,
    await bundlePart(parts, index),
    `return $parts[${index}] }, [${[...needed.keys()].map((part) => `part${part}`)}])`,
  ].join('\n')
}

/**
 * The page needs nearly all of the tile worker's code too, and an inlined worker would be a second copy of it. This puts
 * that code into a few functions. The page calls those that it imports, and a worker starts from their text.
 */
export function shareWorkerCode() {
  const modules = new Map()
  return {
    name: 'sward:share-worker-code',
    enforce: 'pre',
    async buildStart() {
      const parts = splitIntoParts(sourceProgram(), WORKER, [SERVICE, OPTIONAL_CODE])
      modules.set(RUNTIME, runtime(locate(parts, { path: SERVICE, name: 'serveTiles' }).value))
      modules.set(`${WORKER}?worker&inline`, `export { default } from ${quote(RUNTIME)}`)
      for (const [index, { paths, exports }] of parts.entries()) {
        modules.set(partPath(index), await partModule(parts, index))
        for (const path of paths) {
          const own = exports.filter((item) => item.path === path)
          const names = own.map((item) => `${locate(parts, item).alias} as ${item.name}`)
          modules.set(path, `export { ${names} } from ${quote(partPath(index))}`)
        }
      }
    },
    resolveId: (id) => (modules.has(id) ? id : null),
    // Left unsaid, the side effects depend on which plugin loads a module first, and builds differ by empty imports.
    load: (id) => (modules.has(id) ? { code: modules.get(id), moduleSideEffects: false } : null),
    buildEnd() {
      const loadedLater = [...modules.keys()].find((id) => this.getModuleInfo(id)?.dynamicImporters.length)
      if (loadedLater) this.error(`${loadedLater} is shared with the tile worker. Import it statically, by name.`)
    },
  }
}
