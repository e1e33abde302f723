import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, includeIgnoreFile } from 'eslint/config'
import globals from 'globals'
import { fileURLToPath } from 'node:url'
import typescript from 'typescript-eslint'
import { importDirection } from './scripts/importDirection.js'

const RENDER_PACKAGES = ['zustand', 'three', 'three-mesh-bvh']
const REACT_PACKAGES = [...RENDER_PACKAGES, 'react', 'react-dom', '@react-three/fiber', '@react-three/drei']
const BELOW_RENDER = ['core', 'formats', 'streaming', 'species']

/** What each folder or entry file of src may import besides itself. A package named nowhere here is open to all. */
const MAY_IMPORT = {
  core: { parts: [], packages: [] },
  formats: { parts: ['core'], packages: [] },
  streaming: { parts: ['core'], packages: ['zustand'] },
  species: { parts: ['core'], packages: ['three'] },
  render: { parts: BELOW_RENDER, packages: RENDER_PACKAGES },
  react: { parts: [...BELOW_RENDER, 'render'], packages: REACT_PACKAGES },
  editor: { parts: [...BELOW_RENDER, 'render', 'react'], packages: [...REACT_PACKAGES, 'leva'] },
  'core.ts': { parts: ['core', 'formats'], packages: [] },
  'index.ts': { parts: [...BELOW_RENDER, 'render', 'react', 'core.ts'], packages: [] },
}

/** The seam: the only files that may know that materials are written in GLSL. */
const GLSL_SEAM = ['src/render/glsl/**']
const GLSL_SYNTAX = [
  'Literal[value=/\\.glsl(\\?|$)/]',
  'Identifier[name=/^((Raw)?ShaderMaterial|shaderMaterial|ShaderChunk|onBeforeCompile)$/]',
  'JSXIdentifier[name=/^((rawS|s)haderMaterial|onBeforeCompile)$/]',
]

const PAGE_ONLY_GLOBALS = Object.keys(globals.browser).filter((name) => !(name in globals['shared-node-browser']))

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL('.gitignore', import.meta.url))),
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] } },
  {
    files: ['{src,stories}/**/*.{ts,tsx}', 'bench/**/*.{jsx,tsx}', 'test/package/app/*.jsx'],
    extends: [reactHooks.configs.flat.recommended],
  },
  {
    files: ['**/*.{js,jsx}'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    plugins: { sward: { rules: { 'import-direction': importDirection(MAY_IMPORT) } } },
    rules: { 'sward/import-direction': 'error' },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: GLSL_SEAM,
    rules: {
      'no-restricted-syntax': [
        'error',
        ...GLSL_SYNTAX.map((selector) => ({ selector, message: 'GLSL stays behind its seam (eslint.config.js).' })),
      ],
    },
  },
  {
    files: ['src/core/**/*.ts', 'src/core.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...PAGE_ONLY_GLOBALS.map((name) => ({ name, message: 'The core also runs on servers: no DOM or WebGL.' })),
      ],
    },
  },
)
