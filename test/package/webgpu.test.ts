import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { chromium } from 'playwright'
import { afterAll, beforeAll, expect, inject, test } from 'vitest'
import { testLaunchOptions } from '../../scripts/chromium.js'
import { run } from './commands'
import { installApp } from './installApp'
import { changedShare, edgeShare, readPixels } from './pixels'
import { serveFolder } from './storybook/serveFolder'
import { visit } from './visit'

const app = inject('app')
const built = join(app, 'built-renderers')
let browser, server

beforeAll(async () => {
  await installApp(app)
  for (const mode of ['webgl', 'webgpu'])
    await run(app, ['npx', 'vite', 'build', 'renderers', '--mode', mode, '--base', './', '--outDir', join(built, mode)])
  server = await serveFolder(built)
  browser = await chromium.launch(testLaunchOptions())
})
afterAll(() => Promise.all([browser?.close(), server?.stop()]))

test('a landscape looks the same on WebGPU as on WebGL', async (context) => {
  async function photograph(mode) {
    const page = await visit(browser, `${server.url}/${mode}/`, 'picture', context)
    expect(await page.evaluate(() => Boolean(window.fiber.gl.backend?.isWebGPUBackend))).toBe(mode === 'webgpu')
    expect(page.errors).toEqual([])
    return readPixels(await page.evaluate(() => window.picture))
  }
  const webgl = await photograph('webgl')
  const webgpu = await photograph('webgpu')
  const different = changedShare(webgl, webgpu)
  console.log(`${(100 * different).toFixed(1)}% of the packed library's pixels differ on WebGPU.`)
  // Only plants give a picture this many edges.
  expect(edgeShare(webgpu)).toBeGreaterThan(0.2)
  expect(different).toBeLessThanOrEqual(0.05)
})

test('an app that imports all of sward has nothing of three/webgpu or three/tsl, even in the chunks that load later', async () => {
  async function marksIn(mode) {
    const folder = join(built, mode, 'assets')
    const chunks = await Promise.all((await readdir(folder)).map((file) => readFile(join(folder, file), 'utf8')))
    return ['requestAdapter', 'isOperatorNode'].filter((mark) => chunks.some((chunk) => chunk.includes(mark)))
  }
  expect(await marksIn('webgl')).toEqual([])
  expect(await marksIn('webgpu')).toHaveLength(2)
})
