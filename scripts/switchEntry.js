import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import ts from 'typescript'
import { entries, sourceAliases } from './entries.js'

const ID = '\0switched-sward'
const RUNTIME = fileURLToPath(new URL('../stories/support/Entry.tsx', import.meta.url))

function componentNames() {
  const { statements } = ts.createSourceFile('index.ts', readFileSync(entries.index, 'utf8'), ts.ScriptTarget.Latest)
  return statements
    .flatMap(({ isTypeOnly, exportClause }) => (isTypeOnly ? [] : (exportClause?.elements ?? [])))
    .filter(({ isTypeOnly, name }) => !isTypeOnly && /^[A-Z][a-z]/.test(name.text))
    .map(({ name }) => name.text)
}

/**
 * A Vite plugin that resolves the package's entries to the source, and lets the same JSX run on either renderer. The
 * components that are imported from `sward` become those of the `<Entry>` around them, if there is one.
 */
export function switchEntry() {
  return {
    name: 'sward:switch-entry',
    config: () => ({ resolve: { alias: sourceAliases.filter(({ find }) => !find.test('sward')) } }),
    resolveId: { order: 'pre', filter: { id: /^sward$/ }, handler: () => ID },
    load(id) {
      if (id !== ID) return null
      const [index, runtime] = [entries.index, RUNTIME].map((path) => JSON.stringify(path))
      return [
        `import * as own from ${index}`,
        `import { switched } from ${runtime}`,
        `export * from ${index}`,
        ...componentNames().map((name) => `export const ${name} = switched('${name}', own.${name})`),
      ].join('\n')
    },
  }
}
