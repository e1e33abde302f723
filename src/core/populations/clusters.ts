import type { ClusterPopulation } from '../description/types'
import { hash1, hash2, toUnit } from '../hash'
import { distanceTo, gridCell, type Region } from '../region'
import { mix } from '../scalar'
import type { Population } from './Population'

/** For a region of more cells than this, `bound` returns the worst case instead of looking at each disc. */
const MAX_CELLS_TO_BOUND = 64
/** A tolerance in metres, since rounding can put a point just outside the cell that it was assigned to. */
const MARGIN = 1e-6

export function clusterMean(plan: Required<ClusterPopulation>): number {
  const { minClusterRadius: min, maxClusterRadius: max, clusterDistance: cell, falloff } = plan
  return (Math.PI * (min * min + min * max + max * max) * (1 - (2 * falloff) / 3)) / (3 * cell * cell)
}

/**
 * Returns the vertical distance to the nearest centre in a column. The column has one at a random height in every
 * `spacingY` metres.
 */
function verticalDistanceToCentre(column: number, y: number, spacingY: number): number {
  let rise = Infinity
  for (let k = Math.floor(y / spacingY) - 1, last = k + 2; k <= last; k++)
    rise = Math.min(rise, Math.abs((k + toUnit(hash1(column, k))) * spacingY - y))
  return rise
}

/**
 * Puts one disc at a random place in each cell of a grid. Every tile reads all the discs that reach it, so tile borders
 * cut none. On a wall, discs would show as vertical bands, so `isOnWalls` turns each into a column of spheres, spaced
 * to give the same number of clusters for each m².
 */
export function clusters(plan: Required<ClusterPopulation>, salt: number, isOnWalls: boolean): Population {
  const { minClusterRadius: min, maxClusterRadius: max, clusterDistance: cell, falloff } = plan
  const seed = hash1(salt, -7)
  const spacingY = isOnWalls ? min + max : 0
  const cellsAcross = Math.ceil((2 * max) / cell) + 1
  /**
   * Caches the x, z, radius and hash of each disc that reaches one cell, since consecutive queries are usually close.
   */
  let near: number[] = []
  let [nearI, nearJ] = [NaN, NaN]

  /** The discs always come in the same order, so that floating-point sums over them agree to the last bit. */
  function discsReaching(region: Region): number[] {
    const discs = []
    for (let j = Math.floor((region.minZ - max) / cell); j * cell <= region.maxZ + max; j++) {
      for (let i = Math.floor((region.minX - max) / cell); i * cell <= region.maxX + max; i++) {
        const hash = hash2(seed, i, j)
        const x = (i + toUnit(hash)) * cell
        const z = (j + toUnit(hash1(hash, 0))) * cell
        const radius = mix(min, max, toUnit(hash1(hash, 1)))
        if (distanceTo(region, x, z) < radius + MARGIN) discs.push(x, z, radius, hash1(hash, 2))
      }
    }
    return discs
  }

  function discsOfCell(i: number, j: number): number[] {
    if (i === nearI && j === nearJ) return near
    nearI = i
    nearJ = j
    return (near = discsReaching(gridCell(i, j, cell)))
  }

  return {
    mean: clusterMean(plan),

    at({ x, noiseY, z }) {
      const discs = discsOfCell(Math.floor(x / cell), Math.floor(z / cell))
      let total = 0
      for (let at = 0; at < discs.length; at += 4) {
        const dx = x - discs[at]
        const dz = z - discs[at + 1]
        const dy = spacingY > 0 ? verticalDistanceToCentre(discs[at + 3], noiseY, spacingY) : 0
        const distance = Math.sqrt(dx * dx + dz * dz + dy * dy)
        if (distance < discs[at + 2]) total += 1 - (falloff * distance) / discs[at + 2]
      }
      return total
    },

    /** Each disc adds its value at the region's point nearest to its centre. */
    bound(region) {
      const most = cellsAcross * cellsAcross
      const i = Math.floor(region.minX / cell)
      const j = Math.floor(region.minZ / cell)
      const columns = Math.floor(region.maxX / cell) - i
      const rows = Math.floor(region.maxZ / cell) - j
      if ((columns + cellsAcross) * (rows + cellsAcross) > MAX_CELLS_TO_BOUND + 2 * most) return most
      const discs = columns + rows === 0 ? discsOfCell(i, j) : discsReaching(region)
      let total = 0
      for (let at = 0; at < discs.length; at += 4) {
        const distance = distanceTo(region, discs[at], discs[at + 1])
        if (distance < discs[at + 2]) total += 1 - (falloff * distance) / discs[at + 2]
      }
      return Math.min(total, most)
    },
  }
}
