import { posix } from 'node:path'

/** Modules that resemble each other, in the order in which an app's bundle should have them. */
const GROUPS = [
  // Shaders.
  /\.glsl\.js$/,
  // Arithmetic on arrays: compression, the worker's code and edits.
  /deflate/,
  /builders\/part/,
  /^core\/edits/,
  // Props, their checks and the error messages.
  /Schema|fields|terrainProps|objectOrRef|validateRegion/,
  /^core\/(plan|description|planting)\/|^core\/(presets|species)/,
  /modelSource|completeGrass|MaterialOptions|plants\/colors|LandscapeWarnings/,
  // The rest of the landscape, and the components that describe it.
  /^core\//,
  /^engine\/(handle|landscape|input)/,
  /^react\/(use|plain|context)/,
  // Tiles, views and the backend, which the features' renderers follow.
  /^streaming\//,
  /^engine\/view/,
  /^backends\//,
]

/** The files that load with a built file. */
function staticImports(fileName, bundle) {
  const found = new Set([fileName])
  for (const name of found) for (const imported of bundle[name]?.imports ?? []) found.add(imported)
  return [...found].filter((name) => name !== fileName && name in bundle)
}

/**
 * A bundler writes modules in the order in which they are first imported, and gzip looks back only 32 kB for repeats.
 * This has each of `entries` import its modules by kind, after `banner`. It loads no more, and unused ones are still dropped.
 */
export function groupImports(entries, banner) {
  return {
    name: 'sward:group-imports',
    generateBundle(_, bundle) {
      for (const entry of entries) {
        const files = staticImports(entry, bundle).sort()
        const ordered = new Set(GROUPS.flatMap((group) => files.filter((name) => group.test(name))))
        const imports = [...ordered].map((name) => `import './${posix.relative(posix.dirname(entry), name)}'`)
        bundle[entry].code = [banner, ...imports, bundle[entry].code].join('\n')
      }
    },
  }
}
