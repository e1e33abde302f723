import { once } from 'node:events'
import { copyFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium } from 'playwright'
import { PNG } from 'pngjs'
import { publint } from 'publint'
import sirv from 'sirv'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { launchOptions } from '../../scripts/chromium.js'
import { sharedDataFolder } from '../../scripts/sharedData.js'
import { encodePng } from '../support/encodePng'
import { skipWithoutSharedData } from '../support/sharedData'
import { installApp, run } from './installApp'

let app, tarball

beforeAll(async () => {
  app = await mkdtemp(join(tmpdir(), 'sward-app-'))
  tarball = await installApp(app)
})
afterAll(() => rm(app, { recursive: true }))

test('publint has no complaint', async () => {
  const { buffer } = new Uint8Array(await readFile(tarball))
  expect((await publint({ pack: { tarball: buffer }, level: 'warning' })).messages).toEqual([])
})

test.each([
  ['sward', 'Terrain'],
  ['sward/core', 'createLandscape'],
  ['sward/formats', 'readHeightmap'],
  ['sward/editor', 'TerrainControls'],
])('%s imports in plain Node', async (entry, name) => {
  const script = `import * as entry from '${entry}'; console.log(JSON.stringify(Object.keys(entry)))`
  expect(JSON.parse(await run(app, [process.execPath, '--input-type=module', '--eval', script]))).toContain(name)
})

test.each([
  ['bundler', 'esnext'],
  ['node16', 'node16'],
])('the types resolve under %s resolution', async (resolution, module) => {
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', module, '--moduleResolution', resolution]
  expect(await run(app, ['npx', 'tsc', ...options, 'consumer.ts'])).toBe('')
})

const SIZE = 256
const HEIGHT_RANGE = [-5, 15]

const generatedLevel = (column, row) => Math.round(30_000 + 9000 * Math.sin(column / 9) + 301 * row)
const generatedPng = encodePng({
  width: 65,
  height: 65,
  depth: 16,
  samples: Array.from({ length: 65 * 65 }, (_, i) => generatedLevel(i % 65, Math.floor(i / 65))),
})

// Samples are [column, row, stored value]. Those of the real files come from their SOURCES.md.
// prettier-ignore
const HEIGHTMAPS = [
  { file: 'generated.png', side: 65, full: 65535, samples: [[0, 0], [32, 32], [7, 50]].map((at) => [...at, generatedLevel(...at)]) },
  { file: 'grey16-129.png', side: 129, full: 65535, samples: [[0, 0, 50299], [64, 64, 43152], [32, 43, 31246]] },
  { file: 'grey8-1024.png', side: 1024, full: 255, samples: [[512, 512, 131], [256, 341, 82], [768, 896, 34]] },
]

describe('in a built Vite app', () => {
  let server, browser

  beforeAll(async () => {
    // StrictMode does nothing in React's production build.
    await run(app, ['npx', 'vite', 'build'], { NODE_ENV: 'development' })
    server = createServer(sirv(join(app, 'dist'), { dev: true }))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    browser = await chromium.launch(launchOptions())
  })
  afterAll(async () => {
    await browser?.close()
    server?.close()
  })

  test.for(HEIGHTMAPS)('grass and ferns grow on $file', async ({ file, side, full, samples }, context) => {
    if (file === 'generated.png') {
      await writeFile(join(app, 'dist', file), generatedPng)
    } else {
      skipWithoutSharedData(context)
      await copyFile(join(sharedDataFolder, 'heightmaps', file), join(app, 'dist', file))
    }

    const page = await browser.newPage()
    context.onTestFinished(() => page.close())
    const errors = []
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    page.on('pageerror', (error) => errors.push(error.message))
    const crash = new Promise((_, reject) => page.on('pageerror', reject))
    await page.goto(`http://127.0.0.1:${server.address().port}`)

    const ground = { heightmap: `/${file}`, size: SIZE, heightRange: HEIGHT_RANGE }
    const show = (plants) => Promise.race([page.evaluate((props) => window.show(props), { ground, ...plants }), crash])
    const photograph = async (target) => readPixels(await page.evaluate(photographInPage, target))

    await show({ grass: true, ferns: true })
    const fern = await page.evaluate(findFernInPage)
    const meadow = await photograph(fern)

    const [low, high] = HEIGHT_RANGE
    for (const [column, row, value] of samples) {
      const at = [column, row].map((index) => (index / (side - 1) - 0.5) * SIZE)
      const height = await page.evaluate(([x, z]) => window.terrain.heightAt(x, z), at)
      // Smoothing may move a sample by less than half a step.
      expect(Math.abs(((height - low) / (high - low)) * full - value)).toBeLessThan(0.5)
    }

    await show({ grass: false, ferns: true })
    const fernsAlone = await photograph(fern)
    await show({ grass: false, ferns: false })
    const bare = await photograph(fern)

    // Grass also tints the ground, so only the edges between its blades show that they are drawn.
    expect(edgeShare(meadow)).toBeGreaterThan(edgeShare(fernsAlone) + 0.05)
    expect(changedShare(fernsAlone, bare)).toBeGreaterThan(0.01)
    expect(errors).toEqual([])
  })
})

async function findFernInPage() {
  await window.terrain.settled()
  const ferns = window.terrain.plantsIn('fern', { minX: -64, minZ: -64, maxX: 64, maxZ: 64 })
  if (ferns.length === 0) throw new Error('No fern grows on this heightmap.')
  const distance = ({ position: [x, , z] }) => Math.hypot(x, z)
  return ferns.reduce((a, b) => (distance(a) < distance(b) ? a : b)).position
}

async function photographInPage([x, y, z]) {
  const { camera, advance, gl } = window.fiber
  camera.position.set(x, Math.max(y, window.terrain.heightAt(x, z + 3)) + 1.7, z + 3)
  camera.lookAt(x, y, z)
  camera.updateMatrixWorld()
  await window.terrain.settled()
  advance(1)
  return gl.domElement.toDataURL()
}

function readPixels(dataUrl) {
  const { data } = PNG.sync.read(Buffer.from(dataUrl.split(',')[1], 'base64'))
  return Array.from({ length: data.length / 4 }, (_, i) => data.subarray(4 * i, 4 * i + 3))
}

const differ = (a, b) => a.some((value, channel) => Math.abs(value - b[channel]) > 16)
const changedShare = (a, b) => a.filter((pixel, i) => differ(pixel, b[i])).length / a.length
const edgeShare = (pixels) => changedShare(pixels.slice(1), pixels)
