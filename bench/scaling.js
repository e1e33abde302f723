import { createLandscape } from 'sward/core'
import { Group, Mesh, PlaneGeometry } from 'three'
import { NO_FILES } from '../src/core/description/files'
import { createRandom } from '../src/core/hash'
import { makePlan } from '../src/core/plan/makePlan'
import { Site } from '../src/core/Site'
import { World } from '../src/core/World'
import { SurfaceTracker } from '../src/features/surface/SurfaceTracker'
import { runJob } from '../src/streaming/jobs/runJob'

const RUNS = 9
const square = (half) => ({ minX: -half, minZ: -half, maxX: half, maxZ: half })

/** The least processor time of each of two jobs, run in turns. A job is set up anew each time, so that no cache answers for it. */
function ratio(prepareLarge, prepareSmall) {
  const best = [Infinity, Infinity]
  for (let run = 0; run < RUNS; run++) {
    for (const [index, prepare] of [prepareLarge, prepareSmall].entries()) {
      const job = prepare()
      const start = process.cpuUsage()
      job()
      const { user, system } = process.cpuUsage(start)
      best[index] = Math.min(best[index], user + system)
    }
  }
  return best[0] / best[1]
}

/** Levelled plots of 2 m, at random in a square of that side. */
function plots(count, side) {
  const random = createRandom(1)
  return Array.from({ length: count }, () => {
    const [x, z] = [(random() - 0.5) * side, (random() - 0.5) * side]
    const polygon = [0, 1, 3, 2].map((corner) => [x + 2 * (corner & 1), z + 2 * (corner >> 1)])
    return { polygon, level: random() }
  })
}

/** A levelled road with a point every 2 m. */
function road(count) {
  const path = Array.from({ length: count }, (_, at) => [2 * at - count, 30 * Math.sin((at - count / 2) / 20)])
  return [{ path, width: 4, level: 0 }]
}

const town = (areas) => ({ layers: [{ plants: [{ kind: 'grass', density: 4 }] }, { color: '#888', areas }] })

function heights(areas) {
  return () => {
    const landscape = createLandscape(town(areas))
    return () => landscape.heightfield(square(128))
  }
}

function grass(areas) {
  return () => {
    const landscape = createLandscape(town(areas))
    return () => landscape.plantsIn('grass', square(48))
  }
}

function groundTiles(areas) {
  return () => {
    const { plan, assets } = makePlan(town(areas), NO_FILES)
    const world = new World(plan, assets)
    return () => [-2, -1, 0, 1].map((i) => runJob(world, { kind: 'ground', level: 1, i, j: 0 }))
  }
}

function trees(density, footprint, avoid) {
  const plants = [
    { name: 'dense', density, footprint, scale: 1 },
    { name: 'tree', density: 0.01, avoid },
  ]
  return () => {
    const landscape = createLandscape({ layers: [{ plants }] })
    return () => landscape.plantsIn('tree', square(200))
  }
}

/** 5,000 heights on a surface of that many meshes, asked for as the handle does. */
function surfaceHeights(count) {
  const slab = new PlaneGeometry().rotateX(-Math.PI / 2)
  const meshes = Array.from({ length: count }, (_, index) => new Mesh(slab).translateX(index))
  const [terrain, surface, site] = [new Group(), new Group().add(...meshes), new Site()]
  return () => {
    const tracker = new SurfaceTracker({ onChange() {} })
    tracker.source = surface
    tracker.update(terrain)
    const query = (x, z) => {
      tracker.update(terrain)
      return tracker.mesh.find(Object.assign(site, { x, z }))
    }
    return () => Array.from({ length: 5000 }, (_, index) => tracker.queryPoint(query, (index * 0.7) % (count - 1), 0.1))
  }
}

/** How the time of a job grows with what lies around it. */
export function measureScaling() {
  const row = (name, large, small, atMost) => ({ name, sward: ratio(large, small), atMost, digits: 2 })
  const jobs = { 'a 256 m heightfield': heights, 'ground tiles': groundTiles, plantsIn: grass }
  return {
    rows: [
      ...Object.entries(jobs).flatMap(([name, job]) => [
        row(`${name}: 10,000 plots, against 100 as close together`, job(plots(10_000, 2560)), job(plots(100, 256)), 2),
        row(`${name}: 10,000 plots within 256 m, against 100`, job(plots(10_000, 256)), job(plots(100, 256)), 2),
        row(`${name}: a road of 10,000 points, against 100`, job(road(10_000)), job(road(100)), 2),
      ]),
      row('heights on a surface of 2,000 meshes, against 20', surfaceHeights(2000), surfaceHeights(20), 2),
      ...[
        [1, 0.3],
        [100, 0.03],
        [100, 0.5],
      ].map(([density, footprint]) =>
        row(
          `trees that avoid ${density} plants a m² with a footprint of ${footprint} m, against none`,
          trees(density, footprint, 'dense'),
          trees(density, footprint, []),
          10,
        ),
      ),
    ],
  }
}
