import { BufferGeometry, Float32BufferAttribute, Mesh } from 'three'
import { createLandscape } from '../../src/core'
import { NO_FILES } from '../../src/core/description/files'
import { makePlan } from '../../src/core/plan/makePlan'
import { provideLandscapeCode } from '../../src/core/provideLandscapeCode'
import { World } from '../../src/core/World'
import { readSurface } from '../../src/features/surface/SurfaceCopy'

provideLandscapeCode()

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

/** A surface of separate triangles, with nine numbers of each array for one. */
export function surfaceOf(positions, normals) {
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
  return readSurface(new Mesh(geometry))
}

/** Level rectangles `[minX, minZ, maxX, maxZ, y, normalY]`, as a surface. */
export function slabs(rectangles) {
  const corners = ([x0, z0, x1, z1, y]) => [x0, y, z0, x1, y, z0, x0, y, z1, x1, y, z1, x0, y, z1, x1, y, z0]
  const normals = (each) => Array.from({ length: 6 }, () => [0, each[5] ?? 1, 0]).flat()
  return surfaceOf(rectangles.flatMap(corners), rectangles.flatMap(normals))
}
