import { existsSync } from 'node:fs'
import { dirname, relative, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

const SOURCE = fileURLToPath(new URL('../src', import.meta.url))

/** The folder or file directly under src that holds a path. */
const partOf = (path) => relative(SOURCE, path).split(sep)[0]

/** As in the bundler, a file wins over a folder of the same name: `../core` is the entry `core.ts`. */
function resolveImport(importer, specifier) {
  const path = resolve(dirname(importer), specifier)
  return !/(^|\/)\.*$/.test(specifier) && existsSync(`${path}.ts`) ? `${path}.ts` : path
}

const packageOf = (specifier) => specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')

/** An ESLint rule that holds static, dynamic and type imports to a table of `{ parts, packages }` by part of src. */
export function importDirection(table) {
  const restricted = new Set(['sward', ...Object.values(table).flatMap(({ packages }) => packages)])

  return {
    meta: { type: 'problem', schema: [] },
    create(context) {
      const own = partOf(context.filename)
      const allowed = table[own]
      const report = (node, problem) => context.report({ node, message: `src/${own} ${problem} (eslint.config.js).` })
      if (!allowed) return { Program: (node) => report(node, 'needs a row in the table of imports') }

      function check({ source }) {
        const specifier = source?.value
        if (typeof specifier !== 'string') return
        if (specifier.startsWith('.')) {
          const part = partOf(resolveImport(context.filename, specifier))
          if (part !== own && !allowed.parts.includes(part)) report(source, `may not import src/${part}`)
        } else {
          const name = packageOf(specifier)
          if (restricted.has(name) && !allowed.packages.includes(name)) report(source, `may not import ${name}`)
        }
      }
      return {
        'ImportDeclaration, ImportExpression, TSImportType, ExportAllDeclaration, ExportNamedDeclaration': check,
      }
    },
  }
}
