import { fileURLToPath } from 'node:url'

const source = (path) => fileURLToPath(new URL(`../src/${path}`, import.meta.url))

/** The source file behind each entry of the package, by the name of its built file. */
export const entries = {
  index: source('index.ts'),
  core: source('core.ts'),
  formats: source('formats/index.ts'),
  webgpu: source('webgpu/index.ts'),
  editor: source('editor/index.ts'),
}

/** Whether a source file is one that only `sward/webgpu` loads. */
export const isWebGPUSource = (path) => /\/(webgpu|tsl)\//.test(path.slice(path.lastIndexOf('/src/')))

/** Lets tests, stories and the benchmark import the source as users import the package. */
export const sourceAliases = Object.entries(entries).map(([name, replacement]) => ({
  find: new RegExp(name === 'index' ? '^sward$' : `^sward/${name}$`),
  replacement,
}))
