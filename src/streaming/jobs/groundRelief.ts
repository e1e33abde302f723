import type { Heightfield } from '../../core/ground/Heightfield'
import { Surroundings } from '../../core/ground/Surroundings'
import { memoize } from '../../core/memoize'
import type { Region } from '../../core/region'
import { Site } from '../../core/Site'
import type { GroundGrid } from './groundGrid'
import type { Steps } from './Job'

/** Metres over which hollows and crests are told apart, unless the whole ground is too small for that. */
const HOLLOW_SCALE = 77
/** The byte that stands for 0. */
const ZERO = 128

export interface ReliefMap {
  /** An RGBA image of the normal's x, y and z and the curvature. It is empty if the tile is a plane in no hollow. */
  relief: Uint8Array
  reliefColumns: number
  /** The tile's size in steps between texels. At the ground's edge the last step may be a fraction. */
  reliefSteps: [x: number, z: number]
  /** The lowest Y of any normal. */
  steepestNormal: number
}

/**
 * Hollows are measured against the ground as it was before sculpting and levelling. Otherwise every stroke would
 * rebuild the tiles for hundreds of metres around.
 */
export const naturalSurroundings = memoize(({ lattice, sampler, bounds }: Heightfield) => {
  const side = bounds ? Math.min(bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ) : Infinity
  return new Surroundings(lattice, (i, j) => sampler.at(i, j), Math.min(HOLLOW_SCALE, side / 10))
})

export function* buildRelief(
  ground: Heightfield,
  region: Region,
  grid: GroundGrid,
  isPlane: boolean,
): Steps<ReliefMap> {
  const { columns, rows, positions, normals } = grid
  const surroundings = naturalSurroundings(ground)
  const relief = new Uint8Array(columns * rows * 4)
  const site = new Site()
  const [stepX, stepZ] = [positions[3], positions[columns * 3 + 2]]
  const blur = 2 * Math.max(stepX, stepZ)
  let steepestNormal = 1
  let isNeeded = !isPlane
  for (let vertex = 0; vertex < columns * rows; vertex++) {
    site.x = region.minX + positions[vertex * 3]
    site.y = positions[vertex * 3 + 1]
    site.z = region.minZ + positions[vertex * 3 + 2]
    const rise = surroundings.riseAt(site, isPlane ? 0 : blur)
    relief[vertex * 4 + 3] = ZERO + 0.5 + (127 * rise) / (Math.abs(rise) + 0.12 * surroundings.scale)
    for (let axis = 0; axis < 3; axis++) relief[vertex * 4 + axis] = ZERO + 0.5 + 127 * normals[vertex * 3 + axis]
    isNeeded ||= relief[vertex * 4 + 3] !== ZERO
    steepestNormal = Math.min(steepestNormal, normals[vertex * 3 + 1])
    if (vertex % 2048 === 2047) yield
  }
  const reliefSteps: ReliefMap['reliefSteps'] = [positions.at(-3)! / stepX, positions.at(-1)! / stepZ]
  return { relief: isNeeded ? relief : new Uint8Array(0), reliefColumns: columns, reliefSteps, steepestNormal }
}
