import { isAbsolute } from 'node:path'
import { defineConfig } from 'vite'
import { compactGlsl } from './scripts/compactGlsl.js'
import { emitDeclarations } from './scripts/emitDeclarations.js'
import { entries } from './scripts/entries.js'
import { groupImports } from './scripts/groupImports.js'
import { inlineDeflate } from './scripts/inlineDeflate.js'
import { inlineNumbers } from './scripts/inlineNumbers.js'
import { shareWorkerCode } from './scripts/shareWorkerCode.js'
import { shortenNames } from './scripts/shortenNames.js'

const REACT_ENTRIES = ['index.js', 'webgpu.js', 'editor.js']

// Node cannot load fiber before three: fiber's CommonJS build would require three while it is being imported.
// With fiber next, it does not land in the middle of Sward's code in an app's bundle, which then compresses better.
const REACT_BANNER = `'use client'\nimport 'three'\nimport '@react-three/fiber'`

export default defineConfig({
  publicDir: false,
  // Every install from git runs this build, and its list of files runs to hundreds of lines.
  logLevel: 'warn',
  plugins: [
    compactGlsl(),
    inlineDeflate(),
    shareWorkerCode(),
    inlineNumbers(),
    shortenNames(),
    groupImports(REACT_ENTRIES, REACT_BANNER),
    emitDeclarations(),
  ],
  oxc: { jsx: { development: false } },
  build: {
    target: 'es2022',
    // Users' bundlers minify.
    minify: false,
    lib: { entry: entries, formats: ['es'] },
    rolldownOptions: {
      external: (id) => /^[@\w]/.test(id) && !isAbsolute(id),
      checks: { bundlerTimings: false },
      // Inlining leaves empty imports behind in some builds and not in others. Users' bundlers inline anyway.
      optimization: { inlineConst: false },
      output: {
        // With a file for each module, `sideEffects: false` lets users' bundlers drop whatever they do not import.
        preserveModules: true,
        preserveModulesRoot: 'src',
      },
    },
  },
  // The worker ships as a string, which no later tool can minify or split.
  worker: { plugins: () => [shortenNames()], rolldownOptions: { output: { minify: true, codeSplitting: false } } },
})
