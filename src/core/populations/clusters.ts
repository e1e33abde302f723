import type { ClusterPopulation } from '../description/types'
import { hash1, hash2, toUnit } from '../hash'
import { distanceTo, type Region } from '../region'
import { mix } from '../scalar'
import type { Population } from './Population'

/** Beyond this many cells, a bound that looks at none of them is the cheaper one. */
const MAX_CELLS_TO_BOUND = 64
/** Metres. Rounding can put a point just outside the cell that it is filed under. */
const MARGIN = 1e-6

export function clusterMean(plan: Required<ClusterPopulation>): number {
  const { minClusterRadius: min, maxClusterRadius: max, clusterDistance: cell, falloff } = plan
  return (Math.PI * (min * min + min * max + max * max) * (1 - (2 * falloff) / 3)) / (3 * cell * cell)
}

/** Metres up or down to the nearest of a column's centres. Each storey holds one, anywhere in it. */
function riseToCentre(column: number, y: number, storey: number): number {
  let rise = Infinity
  for (let k = Math.floor(y / storey) - 1, last = k + 2; k <= last; k++)
    rise = Math.min(rise, Math.abs((k + toUnit(hash1(column, k))) * storey - y))
  return rise
}

/**
 * One disc in each cell of a grid, anywhere in it. A disc is read from every tile that it reaches, so it stays whole.
 * A wall would cut discs into upright bands, so `isOnWalls` makes each a column of balls, as many to the wall's area.
 */
export function clusters(plan: Required<ClusterPopulation>, salt: number, isOnWalls: boolean): Population {
  const { minClusterRadius: min, maxClusterRadius: max, clusterDistance: cell, falloff } = plan
  const seed = hash1(salt, -7)
  const storey = isOnWalls ? min + max : 0
  const cellsAcross = Math.ceil((2 * max) / cell) + 1
  /** The x, z, radius and hash of each disc that reaches one cell. Queries come in runs of neighbours. */
  let near: number[] = []
  let [nearI, nearJ] = [NaN, NaN]

  /** Always in the same order, so that sums agree to the last bit. */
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
    return (near = discsReaching({ minX: i * cell, minZ: j * cell, maxX: (i + 1) * cell, maxZ: (j + 1) * cell }))
  }

  return {
    mean: clusterMean(plan),

    at({ x, noiseY, z }) {
      const discs = discsOfCell(Math.floor(x / cell), Math.floor(z / cell))
      let total = 0
      for (let at = 0; at < discs.length; at += 4) {
        const dx = x - discs[at]
        const dz = z - discs[at + 1]
        const dy = storey > 0 ? riseToCentre(discs[at + 3], noiseY, storey) : 0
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
