import { readFile } from 'node:fs/promises'

/** Drops comments, indentation and blank lines. Other line breaks stay, because the preprocessor needs them. */
export function stripGlsl(source) {
  return source
    .replace(/\/\/.*|\/\*[^]*?\*\//g, ' ')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line) => `${line}\n`)
    .join('')
}

/** Minifiers leave strings alone, so without this every user would download the shaders' comments. */
export function compactGlsl() {
  return {
    name: 'sward:compact-glsl',
    apply: 'build',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith('.glsl?raw')) return null
      const source = await readFile(id.slice(0, -'?raw'.length), 'utf8')
      return { code: `export default ${JSON.stringify(stripGlsl(source))}`, moduleType: 'js' }
    },
  }
}
