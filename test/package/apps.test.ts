import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { chromium } from 'playwright'
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest'
import { testLaunchOptions } from '../../scripts/chromium.js'
import { skipWithoutSharedData } from '../support/sharedData'
import { GROUND } from './app/ground.js'
import { GENERATED_HEIGHTMAP, REAL_HEIGHTMAPS, writeAssets } from './assets'
import { run, serve } from './commands'
import { installApp } from './installApp'
import { changedShare, edgeShare } from './pixels'
import { visit } from './visit'

/** Gzipped kB that Sward adds to each of the apps in `app/sizes`. */
const SIZE_LIMITS = { terrain: 91, grass: 110, meadow: 125, surface: 141, landscape: 210 }

const OLD_SYNTAX = ['--mode', 'meadow', '--target', 'es2015']

const app = inject('app')
const servers = {}
let browser

beforeAll(async () => {
  await installApp(app)
  await writeAssets(join(app, 'public'))
  await writeAssets(join(app, 'next/public'))
  await run(app, ['npx', 'vite', 'build'])
  for (const scene of ['empty', ...Object.keys(SIZE_LIMITS)])
    await run(app, ['npx', 'vite', 'build', 'sizes', '--mode', scene, '--base', './', '--outDir', `../dist/${scene}`])
  await run(app, ['npx', 'vite', 'build', 'sizes', ...OLD_SYNTAX, '--base', './', '--outDir', '../dist/old'])
  await run(app, ['npx', 'next', 'build', 'next'])

  servers['vite build'] = await serve(app, ['vite', 'preview', '--host', '127.0.0.1', '--port', '0'])
  servers['vite dev'] = await serve(app, ['vite', '--host', '127.0.0.1', '--port', '0'])
  servers.next = await serve(app, ['next', 'start', 'next', '--hostname', '127.0.0.1', '--port', '0'])
  browser = await chromium.launch(testLaunchOptions())
})
afterAll(() => Promise.all([browser?.close(), ...Object.values(servers).map((server) => server.stop())]))

const magentaShare = (pixels) => pixels.filter(([r, g, b]) => Math.min(r, b) > g + 40).length / pixels.length

async function expectMeadow(host, { file, side, full, samples }, context) {
  const page = await visit(browser, `${servers[host].url}/?heightmap=${file}`, 'terrain', context)
  await page.evaluate(() => window.terrain.settled())

  const [low, high] = GROUND.heightRange
  for (const [column, row, value] of samples) {
    const at = [column, row].map((index) => (index / (side - 1) - 0.5) * GROUND.size)
    const height = await page.evaluate(([x, z]) => window.terrain.heightAt(x, z), at)
    // Smoothing may move a sample by less than half a step.
    expect(Math.abs(((height - low) / (high - low)) * full - value)).toBeLessThan(0.5)
  }

  expect(magentaShare(await page.photograph(await page.nearest('post')))).toBeGreaterThan(0.005)
  const fern = await page.nearest('fern')
  const meadow = await page.photograph(fern)
  await page.evaluate(() => window.remove.grass())
  const withoutGrass = await page.photograph(fern)
  await page.evaluate(() => window.remove.ferns())
  const withoutFerns = await page.photograph(fern)

  // Grass also tints the ground, so only the edges between its blades show that they are drawn.
  expect(edgeShare(meadow)).toBeGreaterThan(edgeShare(withoutGrass) + 0.05)
  expect(changedShare(withoutGrass, withoutFerns)).toBeGreaterThan(0.01)
  expect(page.errors).toEqual([])
  return page
}

describe('grass, ferns and a glTF grow on a PNG heightmap', () => {
  test.for(['vite dev', 'vite build', 'next'])('under %s, with both kinds of worker', async (host, context) => {
    const page = await expectMeadow(host, GENERATED_HEIGHTMAP, context)
    expect(await page.answeringWorkers()).toEqual(['sward', 'sward decoder'])
    if (host === 'next') expect(page.html).toMatch(/<canvas.*<output>7<\/output>/)
  })

  test.for(REAL_HEIGHTMAPS)('from $file', async (heightmap, context) => {
    skipWithoutSharedData(context)
    await expectMeadow('vite build', heightmap, context)
  })
})

test('the tile worker still answers when the app is compiled down to ES2015', async (context) => {
  const page = await visit(browser, `${servers['vite build'].url}/old/`, 'ready', context, { draws: false })
  expect(await page.answeringWorkers()).toEqual(['sward'])
  expect(page.errors).toEqual([])
})

let emptyKilobytes

test.for(Object.entries(SIZE_LIMITS))('the %s adds at most %i kB gzipped', async ([scene, limit], context) => {
  async function kilobytesLoaded(name) {
    const page = await visit(browser, `${servers['vite build'].url}/${name}/`, 'ready', context, { draws: false })
    expect(page.errors).toEqual([])
    expect(await page.answeringWorkers()).toEqual(name === 'empty' ? [] : ['sward'])
    const drawn = name === 'terrain' ? 'triangles' : 'plants'
    if (name !== 'empty') expect(await page.evaluate((key) => window.ready.stats()[key], drawn)).toBeGreaterThan(0)
    return (await page.scripts()).reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000
  }
  emptyKilobytes ??= await kilobytesLoaded('empty')
  const added = (await kilobytesLoaded(scene)) - emptyKilobytes
  console.log(`The ${scene} adds ${added.toFixed(1)} kB gzipped.`)
  expect(added).toBeLessThanOrEqual(limit)
  // A gain is kept by lowering the limit, and a measure that misses chunks fails.
  expect(added).toBeGreaterThan(0.9 * limit)
})
