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

/** One disc in each cell of a grid, anywhere in it. A disc is read from every tile that it reaches, so it stays whole. */
export function clusters(plan: Required<ClusterPopulation>, salt: number): Omit<Population, 'candidates'> {
  const { minClusterRadius: min, maxClusterRadius: max, clusterDistance: cell, falloff } = plan
  const seed = hash1(salt, -7)
  const cellsAcross = Math.ceil((2 * max) / cell) + 1
  /** The x, z and radius of each disc that reaches one cell. Queries come in runs of neighbours. */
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
        if (distanceTo(region, x, z) < radius + MARGIN) discs.push(x, z, radius)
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

    at({ x, z }) {
      const discs = discsOfCell(Math.floor(x / cell), Math.floor(z / cell))
      let total = 0
      for (let at = 0; at < discs.length; at += 3) {
        const distance = Math.sqrt((x - discs[at]) * (x - discs[at]) + (z - discs[at + 1]) * (z - discs[at + 1]))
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
      for (let at = 0; at < discs.length; at += 3) {
        const distance = distanceTo(region, discs[at], discs[at + 1])
        if (distance < discs[at + 2]) total += 1 - (falloff * distance) / discs[at + 2]
      }
      return Math.min(total, most)
    },
  }
}
