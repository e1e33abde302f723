import { mergeConfig } from 'vitest/config'
import manifest from './package.json' with { type: 'json' }
import { compactGlsl } from './scripts/compactGlsl.js'
import config from './vitest.config.js'

/** The same tests on the oldest three that the package declares, and on the shaders as they ship. */
export default mergeConfig(config, {
  cacheDir: 'node_modules/.vite/oldest-three',
  plugins: [compactGlsl()],
  resolve: { alias: [{ find: /^three(?=$|\/)/, replacement: 'three-oldest' }] },
  test: { provide: { threeRange: manifest.peerDependencies.three } },
})
