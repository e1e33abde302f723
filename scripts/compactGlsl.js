import { readFile } from 'node:fs/promises'
import { readGlslShortener, withoutComments } from './shortenGlsl.js'

function compactCode(code) {
  return (
    code
      .replace(/\s+/g, ' ')
      // A space matters only between two words, or between two operators that could join into one, as in `a - -b`.
      .replace(/(?<!\w) (?![-+*/=<>&|])|(?<=[\w()[\]{},;]) (?!\w)/g, '')
      .replace(/(?<![\w.])0(\.\d)/g, '$1')
      .replace(/(?<![\w.])(\d*\.)0(?!\w)/g, (_, whole) => (whole === '.' ? '0.' : whole))
      .trim()
  )
}

/** Drops comments, spaces and needless zeros. Directives stay as they are, each on its own line. */
export function stripGlsl(source) {
  return withoutComments(source)
    .split(/^\s*(#.*)/m)
    .map((part, index) => (index % 2 ? part.trim() : compactCode(part)))
    .filter(Boolean)
    .map((line) => `${line}\n`)
    .join('')
}

/** Minifiers leave strings alone, so without this every user would download the shaders' comments and long names. */
export function compactGlsl() {
  let shorten
  return {
    name: 'sward:compact-glsl',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith('.glsl?raw')) return null
      shorten ??= readGlslShortener()
      const source = await readFile(id.slice(0, -'?raw'.length), 'utf8')
      // A minifier would move a plain string to where it is used, away from the other shaders (see groupImports.js).
      return { code: `export default String.raw\`${stripGlsl(shorten(source))}\``, moduleType: 'js' }
    },
  }
}
