import { existsSync } from 'node:fs'
import { dirname, relative, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

const SOURCE = fileURLToPath(new URL('../src', import.meta.url))

const inSource = (path) => relative(SOURCE, path).replaceAll(sep, '/')

/** As in the bundler, a file wins over a folder of the same name: `../core` is the entry `core.ts`. */
function resolveImport(importer, specifier) {
  const path = resolve(dirname(importer), specifier.split('?')[0])
  return !/(^|\/)\.*$/.test(specifier) && existsSync(`${path}.ts`) ? `${path}.ts` : path
}

const packageOf = (specifier) => specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')

/** Whether a path is, or lies in, what a pattern names. A `*` stands for any part of one name. */
const isIn = (path, pattern) => RegExp(`^${pattern.replaceAll('.', '\\.').replaceAll('*', '[^/]*')}(/|$)`).test(path)

/**
 * An ESLint rule that holds static, dynamic and type imports to a table of `{ paths, packages }`. The first row whose key
 * holds a file applies to it. In `paths`, `$own` is the file's own feature folder, and a leading `!` forbids.
 */
export function importDirection(table) {
  const restricted = new Set(['sward', ...Object.values(table).flatMap(({ packages }) => packages)])

  return {
    meta: { type: 'problem', schema: [] },
    create(context) {
      const file = inSource(context.filename)
      const row = Object.keys(table).find((pattern) => isIn(file, pattern))
      const report = (node, problem) =>
        context.report({ node, message: `src/${row ?? file} ${problem} (eslint.config.js).` })
      if (!row) return { Program: (node) => report(node, 'needs a row in the table of imports') }
      const paths = table[row].paths.map((pattern) => pattern.replace('$own', file.split('/', 2).join('/')))

      function check({ source }) {
        const specifier = source?.value
        if (typeof specifier !== 'string') return
        if (specifier.startsWith('.')) {
          const path = inSource(resolveImport(context.filename, specifier))
          const isForbidden = paths.some((pattern) => pattern.startsWith('!') && isIn(path, pattern.slice(1)))
          if (isForbidden || !paths.some((pattern) => isIn(path, pattern))) report(source, `may not import src/${path}`)
        } else {
          const name = packageOf(specifier)
          if (restricted.has(name) && !table[row].packages.includes(name)) report(source, `may not import ${name}`)
        }
      }
      return {
        'ImportDeclaration, ImportExpression, TSImportType, ExportAllDeclaration, ExportNamedDeclaration': check,
      }
    },
  }
}
