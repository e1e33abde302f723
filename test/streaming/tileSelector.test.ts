import { Color, Frustum, Matrix4, PerspectiveCamera, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { hash1, toUnit } from '../../src/core/hash'
import { InstanceCollector } from '../../src/features/foliage/InstanceCollector'
import { PAGE_SIZE } from '../../src/features/foliage/tsl/instances/PagedTile'
import { PagePool } from '../../src/features/foliage/tsl/instances/PagePool'
import { TileSelector } from '../../src/features/foliage/tsl/instances/TileSelector'
import { DrawnGround } from '../../src/streaming/DrawnGround'
import { buildInstances, Row } from '../../src/streaming/jobs/buildInstances'
import { Thinning } from '../../src/streaming/Thinning'
import { Viewpoint } from '../../src/streaming/Viewpoint'
import { box, withPlant, worldOf } from '../core/support'

const DENSITY = 0.5
const VARIANTS = 3
const LEVELS = 3
const world = worldOf(withPlant({ density: DENSITY, scale: [0.4, 2] }, { hills: { height: 8, scale: 60 } }))

const tiles = Array.from({ length: 36 }, (_, index) => {
  const [x, z] = [16 * (index % 6) - 48, 16 * Math.floor(index / 6) - 48]
  const region = box(x, z, x + 16, z + 16)
  const steps = buildInstances(world, { kind: 'instances', name: 'p', region, limit: DENSITY })
  let step = steps.next()
  while (!step.done) step = steps.next()
  const data = step.value
  for (let plant = 0; plant < data.count; plant++) data.rows[plant * Row.length + Row.variant] = hash1(plant, 5) & 15
  const { low, high } = data
  return { region, low, high, quarters: index % 5 ? 0b1111 : 0b0110, resident: { data, low, high } }
})

/** Each level of each variant has a draw of its own, with two parts in it. */
const targets = Array.from({ length: VARIANTS }, (_, variant) =>
  Array.from({ length: LEVELS }, (_, level) => {
    const part = { draw: variant * LEVELS + level, first: 0, corners: 3, cornersPerInstance: 3, color: new Color() }
    return [part, part]
  }),
)

function viewOf(random) {
  const camera = new PerspectiveCamera(20 + 70 * random(), 1.5, 0.1, 200)
  camera.position.set(60 * random() - 30, 12 * random(), 60 * random() - 30)
  camera.rotation.set(-random(), 7 * random(), 0, 'YXZ')
  camera.updateMatrixWorld()
  const matrix = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
  const { planes } = new Frustum().setFromProjectionMatrix(matrix)
  return {
    viewpoint: Object.assign(new Viewpoint(), camera.position, { zoom: 0.5 + random(), biasX: 0.3 * random() }),
    frustum: { planes: Float64Array.from(planes.flatMap(({ normal, constant }) => [...normal, constant])) },
  }
}

test('the tiles chosen for the GPU leave room for every instance, and name its draws with few to spare', () => {
  let turn = 0
  const random = () => toUnit(hash1(turn++, 77))
  const thinning = Object.assign(new Thinning(), { density: DENSITY, reach: 45, full: 15, knee: 15, far: 40 })
  const layer = { tree: { thinning, drawn: tiles }, props: {}, tints: [new Color()] }
  const environment = { ground: new DrawnGround(), anchor: new Vector3() }
  const view = {}
  const pool = new PagePool()
  const selector = new TileSelector(layer, targets, view)
  const totals = { instances: 0, room: 0, draws: 0, named: 0 }
  for (let trial = 0; trial < 120; trial++) {
    const materialOptions = { castShadow: trial % 2 === 0, hooks: { margin: trial % 3 } }
    Object.assign(layer, { radius: 0.2 + random(), crossFades: trial % 4 < 2, materialOptions })
    Object.assign(view, viewOf(random))
    pool.begin()
    selector.select(pool, environment.ground, true)
    pool.finish()

    const batches = Array.from({ length: VARIANTS * LEVELS }, () => {
      const counts = { seen: 0, casters: 0 }
      return { counts, add: (_instance, _metrics, isInView) => counts[isInView ? 'seen' : 'casters']++ }
    })
    const collector = new InstanceCollector(layer, targets, batches, view, { environment })
    collector.gather(view.frustum.planes, true)
    if (materialOptions.castShadow) collector.gather(view.frustum.planes, false)
    let instances = 0
    batches.forEach(({ counts: { seen, casters } }, draw) => {
      const has = (bits) => Boolean(bits[draw % LEVELS] & (1 << Math.floor(draw / LEVELS)))
      if (seen > 0) expect(has(selector.seen)).toBe(true)
      if (casters > 0) expect(has(selector.seen) || has(selector.casting)).toBe(true)
      instances += seen + casters
      totals.draws += Number(seen > 0)
      totals.named += Number(has(selector.seen))
    })
    expect(selector.mostInstances).toBeGreaterThanOrEqual(instances)
    totals.instances += instances
    totals.room += selector.mostInstances

    // The last row of each tile is in its pages, whichever tiles had them before.
    for (const { pages, instances: tile } of pool.used.slice(0, pool.usedCount)) {
      const last = tile.data.count - 1
      const at = (pages.at(-1) * PAGE_SIZE + (last % PAGE_SIZE)) * (Row.length + 1)
      expect(pool.rows.array[at + Row.random]).toBe(tile.data.rows[last * Row.length + Row.random])
    }
  }
  expect(totals.draws).toBeGreaterThan(300)
  expect(totals.named).toBeLessThan(1.05 * totals.draws)
  expect(totals.room).toBeLessThan(4 * totals.instances)
})
