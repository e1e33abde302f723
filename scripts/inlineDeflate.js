import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { build, normalizePath } from 'vite'

const DEFLATE = normalizePath(fileURLToPath(new URL('../src/core/edits/deflate.ts', import.meta.url)))
const LICENSE = new URL('../LICENSE', import.meta.resolve('fflate'))

/**
 * Every terrain needs two of fflate's functions, for its edits. Fflate is one module, which a bundler keeps in one chunk,
 * so every app would also load the parts that only the PNG and ZIP decoders use. This gives the edits their own copy.
 */
export function inlineDeflate() {
  return {
    name: 'sward:inline-deflate',
    enforce: 'pre',
    async load(id) {
      if (id !== DEFLATE) return null
      const [{ output }] = await build({
        configFile: false,
        publicDir: false,
        logLevel: 'warn',
        build: { write: false, minify: false, lib: { entry: DEFLATE, formats: ['es'] } },
      })
      return `/*! fflate\n\n${readFileSync(LICENSE, 'utf8')}*/\n${output[0].code}`
    },
  }
}
