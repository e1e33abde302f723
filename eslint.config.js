import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, includeIgnoreFile } from 'eslint/config'
import globals from 'globals'
import { fileURLToPath } from 'node:url'
import typescript from 'typescript-eslint'
import { importDirection } from './scripts/importDirection.js'

const RENDER_PACKAGES = ['zustand', 'three']
const REACT_PACKAGES = [...RENDER_PACKAGES, 'react', 'react-dom', '@react-three/fiber', '@react-three/drei']
const UP_TO_ENGINE = ['core', 'formats', 'streaming', 'species', 'engine']
const NO_SHADERS = ['!features/*/glsl', '!features/*/tsl', '!backends']

/** What each part of src may import; the first row that holds a file applies. A package named nowhere is open to all. */
const MAY_IMPORT = {
  core: { paths: ['core'], packages: [] },
  formats: { paths: ['core', 'formats'], packages: [] },
  streaming: { paths: ['core', 'streaming'], packages: ['zustand'] },
  species: { paths: ['core', 'species'], packages: ['three'] },
  engine: { paths: UP_TO_ENGINE, packages: RENDER_PACKAGES },
  'backends/glsl': { paths: [...UP_TO_ENGINE, 'backends/glsl'], packages: ['three'] },
  'backends/webgl': { paths: [...UP_TO_ENGINE, 'backends/glsl', 'backends/webgl'], packages: ['three'] },
  'backends/webgpu': { paths: [...UP_TO_ENGINE, 'backends/glsl', 'backends/webgpu'], packages: ['three'] },
  'features/*/tsl': { paths: [...UP_TO_ENGINE, '$own', 'backends/glsl', 'backends/webgpu'], packages: ['three'] },
  'features/catalog.ts': { paths: [...UP_TO_ENGINE, 'features/*/*Feature.ts'], packages: [] },
  // A feature knows no other feature. Only its shaders know a back end, and only its definition knows its shaders.
  'features/*/glsl': { paths: [...UP_TO_ENGINE, '$own', 'backends/glsl', 'backends/webgl'], packages: ['three'] },
  'features/*/*Feature.ts': { paths: [...UP_TO_ENGINE, '$own', '!features/*/tsl'], packages: ['three'] },
  'features/*/*.tsx': { paths: [...UP_TO_ENGINE, '$own', 'react', ...NO_SHADERS], packages: REACT_PACKAGES },
  'features/foliage/gltf': { paths: ['core', '$own/gltf'], packages: ['three', '@react-three/drei'] },
  'features/*': { paths: [...UP_TO_ENGINE, '$own', ...NO_SHADERS], packages: RENDER_PACKAGES },
  // This is where a back end and the features that need no component are put together with the engine.
  'react/Terrain.tsx': {
    paths: [...UP_TO_ENGINE, 'react', 'backends', 'features/catalog.ts'],
    packages: REACT_PACKAGES,
  },
  react: { paths: [...UP_TO_ENGINE, 'react'], packages: REACT_PACKAGES },
  editor: {
    paths: [...UP_TO_ENGINE, 'features', 'react', 'editor', ...NO_SHADERS],
    packages: [...REACT_PACKAGES, 'leva'],
  },
  webgpu: {
    paths: [...UP_TO_ENGINE, 'backends/webgpu', 'features', 'react', 'webgpu', 'index.ts'],
    packages: REACT_PACKAGES,
  },
  'core.ts': { paths: ['core', 'formats'], packages: [] },
  'index.ts': { paths: [...UP_TO_ENGINE, 'features', 'react', 'core.ts', ...NO_SHADERS], packages: [] },
}

/** The only files that may know that the renderer is WebGL and that materials are written in GLSL. */
const WEBGL_FILES = ['src/backends/**', 'src/features/*/{glsl,tsl}/**']
const WEBGL_SYNTAX = [
  'Literal[value=/\\.glsl(\\?|$)/]',
  'Identifier[name=/^((Raw)?ShaderMaterial|shaderMaterial|ShaderChunk|onBeforeCompile|defines)$/]',
  'Identifier[name=/^(is)?WebGL(?!Backend)/]',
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
    ignores: WEBGL_FILES,
    rules: {
      'no-restricted-syntax': [
        'error',
        ...WEBGL_SYNTAX.map((selector) => ({
          selector,
          message: 'WebGL stays in its back end and the glsl folders (eslint.config.js).',
        })),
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
