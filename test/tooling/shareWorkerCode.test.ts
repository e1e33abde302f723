import { resolveObjectURL } from 'node:buffer'
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Worker } from 'node:worker_threads'
import { build } from 'vite'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { createLandscape } from '../../src/core'
import { runJob } from '../../src/streaming/jobs/runJob'
import config from '../../vite.config'
import { POPULATIONS, printed, square, withPlant, worldOf } from '../core/support'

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
}, 60_000)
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

const { function: _, ...SENDABLE_POPULATIONS } = POPULATIONS
const heights = Float32Array.from({ length: 33 * 33 }, (_, at) => 0.5 + 0.4 * Math.sin(at / 50))

test.each([
  ['hills', { seed: 3, hills: { height: 6 } }],
  ['a heightmap', { heightmap: { data: heights, width: 33, height: 33 }, size: 64, heightRange: [0, 2] }],
])('on %s, the built worker gives the same tiles as the source', async (_, land) => {
  vi.stubGlobal('Worker', WebWorker)
  const builder = new (await importBuilt('WorkerBuilder.js')).WorkerBuilder()
  onTestFinished(() => void (builder.dispose(), vi.unstubAllGlobals()))
  const ferns = Object.entries(SENDABLE_POPULATIONS).map(([name, population]) => ({
    kind: 'foliage',
    type: 'fern',
    name,
    population,
  }))
  const world = worldOf({ ...land, layers: [{ plants: [{ kind: 'grass', name: 'grass', density: 5 }, ...ferns] }] })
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
