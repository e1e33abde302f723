import { resolveObjectURL } from 'node:buffer'
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Worker } from 'node:worker_threads'
import { build } from 'vite'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { biomeLayers, createLandscape } from '../../src/core'
import { Mosaic } from '../../src/core/ground/Mosaic'
import { provideCode } from '../../src/core/optionalCode'
import { makePlan } from '../../src/core/plan/makePlan'
import { World } from '../../src/core/World'
import { WorkerBuilder } from '../../src/streaming/builders/WorkerBuilder'
import { buildBlades } from '../../src/streaming/jobs/buildBlades'
import { buildInstances } from '../../src/streaming/jobs/buildInstances'
import { buildList } from '../../src/streaming/jobs/buildList'
import { runJob } from '../../src/streaming/jobs/runJob'
import { groundWater } from '../../src/streaming/water/groundWater'
import { Sunlight } from '../../src/streaming/sun/Sunlight'
import config from '../../vite.config'
import { POPULATIONS, printed, square, withPlant, worldOf } from '../core/support'
import { DESCRIPTION, digestOf, editEveryWay } from '../editing/scenario'

provideCode({ blades: buildBlades, instances: buildInstances, list: buildList, Mosaic, Sunlight })

// Inside node_modules, the built files find their dependencies, and Vitest loads them unchanged.
const cache = resolve('node_modules/.cache')
mkdirSync(cache, { recursive: true })
const outDir = mkdtempSync(join(cache, 'sward-'))
let importBuilt

beforeAll(async () => {
  // The declarations take most of a build's time, and do not run.
  const plugins = config.plugins.flat().filter(({ name }) => !name.includes('dts'))
  const [{ output }] = await build({ ...config, configFile: false, plugins, build: { ...config.build, outDir } })
  importBuilt = (name) =>
    import(join(outDir, output.find(({ fileName }) => `/${fileName}`.endsWith(`/${name}`)).fileName))
}, 120_000)
afterAll(() => rmSync(outDir, { recursive: true }))

const WORKER_GLOBALS = `
  const { script, port } = require('node:worker_threads').workerData
  globalThis.location = { href: '' }
  globalThis.addEventListener = port.addEventListener.bind(port)
  globalThis.postMessage = port.postMessage.bind(port)
  require('node:vm').runInThisContext(script)`

/** A browser's Worker on a thread of Node's, where the script can reach nothing of the page's. */
function WebWorker(url) {
  const { port1, port2 } = new MessageChannel()
  const thread = resolveObjectURL(url)
    .text()
    .then(
      (script) =>
        new Worker(WORKER_GLOBALS, { eval: true, workerData: { script, port: port2 }, transferList: [port2] }),
    )
  return Object.assign(port1, { terminate: async () => (await thread).terminate() })
}

async function startBuilder() {
  vi.stubGlobal('Worker', WebWorker)
  const builder = new (await importBuilt('WorkerBuilder.js')).WorkerBuilder()
  onTestFinished(() => void (builder.dispose(), vi.unstubAllGlobals()))
  // The build shortens the methods' names, but keeps their order.
  const [names, shortNames] = [WorkerBuilder, builder.constructor].map((type) =>
    Object.getOwnPropertyNames(type.prototype),
  )
  return { build: builder[shortNames[names.indexOf('build')]].bind(builder) }
}

// This test comes first, since what the page has imported stays imported.
test('a worker has only the code that the page has loaded, and starts again when more arrives', async () => {
  const builder = await startBuilder()
  const world = worldOf(withPlant({ kind: 'grass', density: 5 }))
  const job = { kind: 'blades', name: 'p', region: square(8), limit: 5 }
  await expect(builder.build(world, job)).rejects.toThrow('is not a function')
  await importBuilt('grassFeature.js')
  expect(await builder.build(world, job)).toEqual(runJob(world, job))
})

const { function: _, ...SENDABLE_POPULATIONS } = POPULATIONS
const heights = Float32Array.from({ length: 33 * 33 }, (_, at) => 0.5 + 0.4 * Math.sin(at / 50))
const elevation = { tileSize: 32, tiles: [{ zoom: 0, x: 0, y: 0, data: heights }], originTiles: [] }
const ROAD = {
  path: [
    [0, 20],
    [30, 25],
  ],
  width: 3,
  grade: true,
}
const WATER = [
  { areas: [{ center: [20, 9], radius: 6 }] },
  {
    path: [
      [40, 0],
      [20, 9],
    ],
    width: 3,
  },
]
const RULED = [
  { color: 'tan', hides: false, rule: { height: [0, 20], heightFrom: 'foot', aspect: [0, 200], curvature: [-1, 0] } },
  {
    color: 'red',
    hides: false,
    rule: { canopy: { of: 'cluster', cover: [0.1, 1] }, near: { of: 'points', distance: [0, 0.4] } },
  },
]
const LOW_SUN = { sun: { direction: [0.99, 0.1, 0], shadows: true }, baked: [] }

test.each([
  ['hills', { seed: 3, hills: { height: 6 } }],
  ['hills with baked shadows', { seed: 3, hills: { height: 30 } }, LOW_SUN],
  ['a heightmap', { heightmap: { data: heights, width: 33, height: 33 }, size: 64, heightRange: [0, 2] }],
  ['a road and water', { hills: { height: 6 }, water: WATER, layers: [{ color: 'tan', areas: [ROAD] }] }],
  ['mountains, under every kind of rule', { mountains: true, layers: RULED }],
  ['elevation tiles', { tiles: { origin: [7, 46], maxZoom: 20 } }],
])('on %s, the built worker gives the same tiles as the source', async (_, land, view?) => {
  for (const name of [
    'grassFeature',
    'foliageFeature',
    'scatterFeature',
    'bakedLightFeature',
    'streamElevation',
    'provideLandscapeCode',
  ])
    await importBuilt(`${name}.js`)
  const builder = await startBuilder()
  const ferns = Object.entries(SENDABLE_POPULATIONS).map(([name, population]) => ({
    kind: 'foliage',
    type: 'fern',
    name,
    population,
  }))
  const layers = [{ plants: [{ kind: 'grass', name: 'grass', density: 5 }, ...ferns] }]
  await importBuilt('waterFeature.js')
  provideCode({ groundWater })
  const { plan, assets } = makePlan(
    { ...land, layers: [...layers, ...(land.layers ?? [])] },
    { masks: new Map(), elevation },
  )
  const world = new World({ ...plan, view }, assets)
  const tile = { region: square(8), limit: 5 }

  for (const job of [
    { kind: 'ground', level: 0, i: 0, j: 0 },
    { kind: 'blades', name: 'grass', ...tile },
    ...ferns.flatMap(({ name }) => ['instances', 'list'].map((kind) => ({ kind, name, ...tile }))),
  ]) {
    const expected = runJob(world, job)
    const label = JSON.stringify(job)
    expect(job.kind === 'ground' ? expected.high - expected.low : expected.count, label).toBeGreaterThan(0)
    expect(await builder.build(world, job), label).toEqual(expected)
  }
})

test("the page's share of the built code places the same plants as the source", async () => {
  const description = withPlant({ kind: 'foliage', type: 'fern' }, { hills: { height: 6 } })
  const plantsOf = (create) => printed(create(description).plantsIn('p', square(20)))
  expect(plantsOf(createLandscape).length).toBeGreaterThan(10)
  expect(plantsOf((await importBuilt('core.js')).createLandscape)).toEqual(plantsOf(createLandscape))
})

test('the built core grows a biome on mountains, by a road and water, as the source does', async () => {
  const [expected, built] = [{ createLandscape, biomeLayers }, await importBuilt('core.js')].map((core) => {
    const hedge = { name: 'hedge', type: 'hedge', population: { technique: 'along', path: ROAD.path, spacing: 2 } }
    const layers = [...core.biomeLayers('alpine'), { areas: [ROAD], plants: [hedge] }]
    const landscape = core.createLandscape({ mountains: true, water: WATER, layers })
    const plants = ['hedge', 'spruce', 'fern'].flatMap((name) => landscape.plantsIn(name, square(60)))
    return { road: landscape.heightAt(15, 22), lake: landscape.waterAt(20, 9), plants: printed(plants) }
  })
  expect(expected.plants.length).toBeGreaterThan(20)
  expect(expected.lake.depth).toBeGreaterThan(0)
  expect(built).toEqual(expected)
})

test('the built code edits and saves as the source does', async () => {
  const [expected, built] = [createLandscape, (await importBuilt('core.js')).createLandscape].map((create) => {
    const landscape = create(DESCRIPTION)
    editEveryWay(landscape)
    return digestOf(landscape)
  })
  expect(await built).toBe(await expected)
})
