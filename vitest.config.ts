import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import manifest from './package.json' with { type: 'json' }
import { launchOptions } from './scripts/chromium.js'
import { sourceAliases } from './scripts/entries.js'
import { hasSharedData, serveSharedData } from './scripts/sharedData.js'

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    provide: { hasSharedData, threeRange: manifest.devDependencies.three },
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
      {
        extends: true,
        plugins: [serveSharedData()],
        optimizeDeps: {
          // A dependency that Vite finds late reloads the page in mid-test. Its scan does not enter workers.
          entries: ['src/**/*.{ts,tsx}', 'test/**/*.browser.test.{ts,tsx}'],
          include: [
            '@humanwhocodes/momoa',
            '@react-three/drei',
            '@react-three/fiber',
            '@react-three/rapier',
            '@react-three/postprocessing',
            '@testing-library/react',
            'comlink',
            'fast-check',
            'fast-png',
            'fast-xml-parser',
            'fflate',
            'geotiff',
            'leva',
            'react',
            'react-dom',
            'react-dom/client',
            'react/jsx-dev-runtime',
            'react/jsx-runtime',
            'three',
            'three/examples/jsm/csm/CSM.js',
            'three/examples/jsm/loaders/EXRLoader.js',
            'three-mesh-bvh',
            'valibot',
            'zustand',
            'zustand/vanilla',
          ],
        },
        test: {
          name: 'browser',
          include: ['test/**/*.browser.test.{ts,tsx}'],
          // Software WebGL takes every core, and is slow to compile shaders.
          fileParallelism: false,
          testTimeout: 120_000,
          hookTimeout: 120_000,
          sequence: { groupOrder: 1 },
          browser: {
            enabled: true,
            headless: true,
            provider: playwright({ launchOptions: launchOptions() }),
            instances: [{ browser: 'chromium' }],
            viewport: { width: 1024, height: 768 },
            screenshotFailures: false,
            connectTimeout: 120_000,
          },
        },
      },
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
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
})
