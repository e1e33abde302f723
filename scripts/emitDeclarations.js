import { posix } from 'node:path'
import ts from 'typescript'
import { normalizePath } from 'vite'
import { entries } from './entries.js'
import { sourceProgram } from './typeProgram.js'

const SOURCE = posix.dirname(normalizePath(entries.index))

const builtName = (path) => posix.relative(SOURCE, path).replace(/\.tsx?$/, '')

function declarationsOf(program, path) {
  let text
  const { diagnostics } = program.emit(program.getSourceFile(path), (_, written) => (text = written))
  if (diagnostics.length > 0)
    throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(program.getCompilerOptions())))
  return text
}

/** The imports in a file's declarations that lead to other source files, from the last to the first. */
function sourceImports(program, path, text) {
  const resolve = (name) => ts.resolveModuleName(name, path, program.getCompilerOptions(), ts.sys).resolvedModule
  return ts
    .preProcessFile(text)
    .importedFiles.map(({ fileName, pos, end }) => ({ target: resolve(fileName)?.resolvedFileName, pos, end }))
    .filter(({ target }) => target?.startsWith(`${SOURCE}/`))
    .sort((a, b) => b.pos - a.pos)
}

/** The declarations that the entries reach, by the name of the built file without its extension. */
function collectDeclarations(program) {
  const files = new Map()
  const paths = new Set(Object.values(entries).map(normalizePath))
  for (const path of paths) {
    let text = declarationsOf(program, path)
    for (const { target, pos, end } of sourceImports(program, path, text)) {
      paths.add(target)
      // Under `node16` resolution an import needs its extension. The positions count from the opening quote.
      const name = posix.relative(posix.dirname(builtName(path)), builtName(target)).replace(/^(?!\.\.\/)/, './')
      text = `${text.slice(0, pos + 1)}${name}.js${text.slice(end + 1)}`
    }
    files.set(builtName(path), text)
  }
  for (const [name, path] of Object.entries(entries))
    if (!files.has(name)) files.set(name, `export * from './${builtName(normalizePath(path))}.js';\n`)
  return files
}

/**
 * Adds the declarations to the build. TypeScript lists the members of an inferred type in the order in which it first
 * met them. So they are all written before the bundler loads any module, which it does in an order that varies.
 */
export function emitDeclarations() {
  return {
    name: 'sward:dts',
    buildStart() {
      for (const [name, source] of collectDeclarations(sourceProgram()))
        this.emitFile({ type: 'asset', fileName: `${name}.d.ts`, source })
    },
  }
}
