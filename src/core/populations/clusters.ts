import type { ClusterPopulation } from '../description/types'
import { hash1, hash2, toUnit } from '../hash'
import { distanceTo } from '../region'
import { mix } from '../scalar'
import type { Population } from './Population'

/** Beyond this many cells, a bound that looks at none of them is the cheaper one. */
const MAX_CELLS_TO_BOUND = 64

export function clusterMean(plan: Required<ClusterPopulation>): number {
  const { minClusterRadius: min, maxClusterRadius: max, clusterDistance: cell, falloff } = plan
  return (Math.PI * (min * min + min * max + max * max) * (1 - (2 * falloff) / 3)) / (3 * cell * cell)
}

/** One disc in each cell of a grid, anywhere in it. A disc is read from every tile that it reaches, so it stays whole. */
export function clusters(plan: Required<ClusterPopulation>, salt: number): Omit<Population, 'candidates'> {
  const { minClusterRadius: min, maxClusterRadius: max, clusterDistance: cell, falloff } = plan
  const seed = hash1(salt, -7)
  const spot = { minX: 0.5, minZ: 0.5, maxX: 0.5, maxZ: 0.5 }
  const cellsAcross = Math.ceil((2 * max) / cell) + 1

  /** Each disc adds its value at the region's point nearest to its centre: exact for a point, a bound for more. */
  function sum(region: typeof spot): number {
    const minI = Math.floor((region.minX - max) / cell)
    const minJ = Math.floor((region.minZ - max) / cell)
    const maxI = Math.floor((region.maxX + max) / cell)
    const maxJ = Math.floor((region.maxZ + max) / cell)
    if (region !== spot && (maxI - minI + 1) * (maxJ - minJ + 1) > MAX_CELLS_TO_BOUND + 2 * cellsAcross * cellsAcross)
      return Infinity
    let total = 0
    for (let j = minJ; j <= maxJ; j++) {
      for (let i = minI; i <= maxI; i++) {
        const hash = hash2(seed, i, j)
        const distance = distanceTo(region, (i + toUnit(hash)) * cell, (j + toUnit(hash1(hash, 0))) * cell)
        if (distance >= max) continue
        const radius = mix(min, max, toUnit(hash1(hash, 1)))
        if (distance < radius) total += 1 - (falloff * distance) / radius
      }
    }
    return total
  }

  return {
    mean: clusterMean(plan),
    at({ x, z }) {
      spot.minX = spot.maxX = x
      spot.minZ = spot.maxZ = z
      return sum(spot)
    },
    bound: (region) => Math.min(sum(region), cellsAcross * cellsAcross),
  }
}
