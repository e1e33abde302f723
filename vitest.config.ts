import { playwright } from '@vitest/browser-playwright'
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config'
import manifest from './package.json' with { type: 'json' }
import { bundleWorkers } from './scripts/bundleWorkers.js'
import { testLaunchOptions } from './scripts/chromium.js'
import { sourceAliases } from './scripts/entries.js'
import { failOnSkip } from './scripts/failOnSkip.js'
import { hasSharedData, serveSharedData } from './scripts/sharedData.js'

const BROWSER_TESTS = 'test/**/*.browser.test.{ts,tsx}'
/** Stories and wide matrices, which `npm run test:builds` runs and `npm test` does not. */
const SLOW_TESTS = 'test/**/*.slow.browser.test.{ts,tsx}'

const browserProject = (files: {
  name: string
  include: string[]
  exclude?: string[]
  isolate?: boolean
}): TestProjectInlineConfiguration => ({
  extends: true,
  plugins: [serveSharedData(), bundleWorkers()],
  optimizeDeps: {
    // A dependency that Vite finds late reloads the page in mid-test. Its scan does not enter workers.
    entries: ['src/**/*.{ts,tsx}', BROWSER_TESTS],
    include: [
      '@dgreenheck/ez-tree',
      '@humanwhocodes/momoa',
      '@react-three/drei',
      '@react-three/fiber',
      '@react-three/rapier',
      '@react-three/postprocessing',
      '@testing-library/react',
      'color-name',
      'comlink',
      'fast-check',
      'fast-png',
      'fast-xml-parser',
      'fflate',
      'geotiff',
      'lerc',
      'leva',
      'leva/plugin',
      'meshoptimizer/decoder',
      'meshoptimizer/simplifier',
      'react',
      'react-dom',
      'react-dom/client',
      'react/jsx-dev-runtime',
      'react/jsx-runtime',
      'suspend-react',
      'three',
      'three/tsl',
      'three/webgpu',
      'three/addons/objects/Reflector.js',
      'three/addons/exporters/GLTFExporter.js',
      'three/addons/utils/WebGLTextureUtils.js',
      'three/addons/loaders/KTX2Loader.js',
      'three/examples/jsm/csm/CSM.js',
      'three/examples/jsm/csm/CSMShadowNode.js',
      'three/examples/jsm/lights/RectAreaLightTexturesLib.js',
      'three/examples/jsm/loaders/EXRLoader.js',
      'valibot',
      'zustand',
      'zustand/vanilla',
    ],
  },
  test: {
    ...files,
    // Software WebGL takes every core, and is slow to compile shaders.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Another project runs at the same time, and may hold up the page for longer than the default second.
    expect: { poll: { timeout: 15_000 } },
    sequence: { groupOrder: 1 },
    browser: {
      enabled: true,
      headless: true,
      provider: playwright({ launchOptions: testLaunchOptions() }),
      instances: [{ browser: 'chromium' }],
      viewport: { width: 1024, height: 768 },
      screenshotFailures: false,
      connectTimeout: 120_000,
    },
  },
})

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    provide: { hasSharedData, threeRange: manifest.devDependencies.three },
    reporters: process.env.FAIL_ON_SKIP ? ['default', failOnSkip] : ['default'],
    projects: [
      {
        extends: true,
        // Fiber's CommonJS build would load a second copy of three.
        resolve: { mainFields: ['module', 'main'] },
        test: {
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: ['test/**/*.browser.test.ts', 'test/package/**'],
          server: { deps: { inline: [/@react-three\//] } },
          testTimeout: 60_000,
          // Beside the browser tests, which leave much of one core idle.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
      // These files share one page, since loading the source again for each would take a fifth of the run.
      browserProject({ name: 'browser', include: [BROWSER_TESTS], exclude: [SLOW_TESTS], isolate: false }),
      browserProject({ name: 'slow', include: [SLOW_TESTS] }),
      {
        extends: true,
        test: {
          name: 'package',
          include: ['test/package/*.test.ts'],
          globalSetup: 'test/package/setup.ts',
          // The files share one app, and one of them adds leva to it for a while.
          fileParallelism: false,
          testTimeout: 240_000,
          hookTimeout: 480_000,
          // Beside the slow browser tests, for the same reason.
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
})
