import { createLandscape } from '../../src/core'
import { NO_FILES } from '../../src/core/description/files'
import { SurfaceGround } from '../../src/core/ground/SurfaceGround'
import { makePlan } from '../../src/core/plan/makePlan'
import { World } from '../../src/core/World'

export const box = (minX, minZ, maxX, maxZ) => ({ minX, minZ, maxX, maxZ })
export const square = (half) => box(-half, -half, half, half)
const byId = (plants) => plants.toSorted((a, b) => (a.id < b.id ? -1 : 1))
export const idsOf = (plants) => plants.map((plant) => plant.id).sort()
export const distance = ({ position }, x = 0, z = 0) => Math.hypot(position[0] - x, position[2] - z)
/** Every bit of every plant, in a form that is quick to compare. */
export const printed = (plants) => byId(plants).map((plant) => JSON.stringify(plant))

export function missingFrom(plants, others) {
  const known = new Set(printed(others))
  return plants.filter((plant) => !known.has(JSON.stringify(plant)))
}

/** A description with one plant, named p. */
export const withPlant = (plant, rest = { height: 0 }) => ({ ...rest, layers: [{ plants: [{ name: 'p', ...plant }] }] })
export const place = (plant, region, rest) => createLandscape(withPlant(plant, rest)).plantsIn('p', region)

export function worldOf(description, surface) {
  const { plan, assets } = makePlan(description, NO_FILES, surface)
  return new World(plan, assets)
}

export const POPULATIONS = {
  grid: { technique: 'grid' },
  rows: { technique: 'grid', spacing: [0.4, 0.5], angle: 25, jitter: 0.4 },
  cluster: { technique: 'cluster', minClusterRadius: 1, maxClusterRadius: 4, clusterDistance: 5 },
  noise: { technique: 'noise', base: -4, amplitude: 12, frequency: 0.2 },
  points: {
    technique: 'points',
    points: Array.from({ length: 900 }, (_, n) => [(n % 30) - 15, Math.floor(n / 30) - 15]),
  },
  function: (x, z) => 0.6 + Math.sin(x) * Math.cos(z),
}

/** Level rectangles `[minX, minZ, maxX, maxZ, y, normalY]`, as a surface with no index. */
export function slabs(rectangles) {
  const corners = rectangles.flatMap(([x0, z0, x1, z1, y]) => [
    x0,
    y,
    z0,
    x1,
    y,
    z0,
    x0,
    y,
    z1,
    x1,
    y,
    z1,
    x0,
    y,
    z1,
    x1,
    y,
    z0,
  ])
  const edge = (pick, index) => rectangles.reduce((most, each) => pick(most, each[index]), rectangles[0][index])
  return {
    positions: Float32Array.from(corners),
    normals: Float32Array.from(
      rectangles.flatMap((each) =>
        Array(6)
          .fill([0, each[5] ?? 1, 0])
          .flat(),
      ),
    ),
    bounds: box(edge(Math.min, 0), edge(Math.min, 1), edge(Math.max, 2), edge(Math.max, 3)),
    createGround(id) {
      return new SurfaceGround(this, id)
    },
    forEachTriangle(_, visit) {
      for (let triangle = 0; triangle < rectangles.length * 2; triangle++) visit(triangle)
    },
    find(site, y = 1e6) {
      const [hit] = rectangles
        .filter(([x0, z0, x1, z1]) => site.x >= x0 && site.x <= x1 && site.z >= z0 && site.z <= z1)
        .sort((a, b) => Math.abs(a[4] - y) - Math.abs(b[4] - y))
      if (!hit) return false
      const [u, v] = [(site.x - hit[0]) / (hit[2] - hit[0]), (site.z - hit[1]) / (hit[3] - hit[1])]
      const isFar = u + v > 1
      site.triangle = rectangles.indexOf(hit) * 2 + Number(isFar)
      site.weightB = isFar ? 1 - u : u
      site.weightC = isFar ? 1 - v : v
      return true
    },
  }
}
