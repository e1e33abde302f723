import { fileURLToPath } from 'node:url'
import ts from 'typescript'

const root = fileURLToPath(new URL('..', import.meta.url))

/** A TypeScript program with the project's options. `texts` holds, by path, the files that are not on disk. */
export function createTypeProgram(paths, texts = new Map(), overrides = {}) {
  const { config } = ts.readConfigFile(`${root}tsconfig.json`, ts.sys.readFile)
  const options = { ...ts.parseJsonConfigFileContent(config, ts.sys, root).options, ...overrides }
  const host = ts.createCompilerHost(options, true)
  host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path)
  host.fileExists = (path) => texts.has(path) || ts.sys.fileExists(path)
  return ts.createProgram(paths, options, host)
}

/** `npm run typecheck` checks the source, so the build need not. */
const DECLARATIONS_ONLY = { noEmit: false, declaration: true, emitDeclarationOnly: true, noCheck: true }

let program

/** The program of every file in `src`. It is made once, since that takes seconds. */
export function sourceProgram() {
  return (program ??= createTypeProgram(
    ts.sys.readDirectory(`${root}src`, ['.ts', '.tsx']),
    new Map(),
    DECLARATIONS_ONLY,
  ))
}
