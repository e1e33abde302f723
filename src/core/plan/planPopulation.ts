import { speciesOf, withoutUndefined, type CompletePlant } from '../description/defaults'
import type { Named } from '../description/names'
import { MAX_DENSITY } from '../description/plantSchema'
import type { PlantDescription, Point } from '../description/types'
import { optionalCode } from '../optionalCode'
import { toMapPoint } from '../paths'
import { positionOf } from '../populations/Survey'
import { areaOf, grow, regionAround } from '../region'
import { addAsset } from './assetIds'
import type { Assets, PlantPlan } from './Plan'
import { plantError } from './plantError'

type Plant = CompletePlant<Named<PlantDescription>>

export const DEFAULT_CLUSTERS = { minClusterRadius: 1, maxClusterRadius: 3, clusterDistance: 15, falloff: 0.5 }
export const DEFAULT_STANDS = { cover: 0.6, size: 180 }
/** A stand's edge, from no plants to all, spans this much of the noise, whose deviation is 0.12. */
const STAND_EDGE = 0.07
/** Every point sums the clusters that can reach it, so their number needs a limit. */
const MAX_CLUSTER_REACH = 10

/** Returns the type's own settings for a technique, if that is the one that it uses. */
function ownPopulation(plant: Plant, technique: string): object {
  const own = speciesOf(plant)?.defaults.population
  return typeof own === 'object' && own.technique === technique ? own : {}
}

/** Fills in a population's defaults. Some techniques also decide the plant's density. */
export function planPopulation(plant: Plant, assets: Assets): Pick<PlantPlan, 'population' | 'density'> {
  const { population, density } = plant
  if (typeof population === 'function')
    return { density, population: { technique: 'function', asset: addAsset(assets, population) } }
  switch (population.technique) {
    case 'grid': {
      const { jitter = population.spacing === undefined ? 1 : 0, angle = 0, spacing: given } = population
      if (density === 0 || (jitter === 1 && given === undefined)) return { density, population: { technique: 'grid' } }
      const side = given ?? 1 / Math.sqrt(density)
      const spacing: Point = typeof side === 'number' ? [side, side] : side
      return { density, population: { technique: 'rows', spacing, angle, jitter } }
    }
    case 'cluster': {
      const clusters = { ...DEFAULT_CLUSTERS, ...ownPopulation(plant, 'cluster'), ...withoutUndefined(population) }
      const { minClusterRadius: min, maxClusterRadius: max, clusterDistance: distance } = clusters
      if (min > max)
        throw plantError(plant, `has a minClusterRadius of ${min}, above its maxClusterRadius of ${max}. Lower it`)
      if (max > distance * MAX_CLUSTER_REACH) {
        throw plantError(
          plant,
          `has a maxClusterRadius above ${MAX_CLUSTER_REACH} × clusterDistance. Raise clusterDistance, or use a grid`,
        )
      }
      return { density, population: clusters }
    }
    case 'stands': {
      const { cover, size } = { ...DEFAULT_STANDS, ...ownPopulation(plant, 'stands'), ...withoutUndefined(population) }
      // This approximates the bell curve's quantile, in deviations, so that the noise passes it on `cover` of the ground.
      const deviations = (1.25 * (1 - 2 * cover)) / Math.sqrt(Math.sqrt(4 * cover * (1 - cover) + 1e-4))
      const base = 0.5 - (0.5 + 0.12 * deviations) / STAND_EDGE
      return {
        density,
        population: { technique: 'noise', base, amplitude: 1 / STAND_EDGE, frequency: 1 / size, peak: 1 },
      }
    }
    case 'noise': {
      const { base, amplitude, frequency, maxDensity = Infinity } = population
      const peak = Math.max(0, Math.min(maxDensity, Math.max(base, base + amplitude)))
      if (peak > MAX_DENSITY)
        throw plantError(plant, `has a noise population that reaches ${peak} plants per m². Set a maxDensity`)
      return { density: peak, population: { technique: 'noise', base, amplitude, frequency, peak } }
    }
    case 'along':
    case 'points': {
      const points = 'points' in population ? population.points : optionalCode.pointsAlong!(population, plant.name)
      const count = points.length
      const bounds = regionAround(points.map((point) => toMapPoint(positionOf(point))))
      const largestScale = points.reduce((most, point) => Math.max(most, ('scale' in point && point.scale) || 0), 0)
      const hasVariants = points.some((point) => 'variant' in point)
      return {
        density: count > 0 ? count / areaOf(grow(bounds, 8)) : density,
        population: { technique: 'points', asset: addAsset(assets, points), count, bounds, largestScale, hasVariants },
      }
    }
  }
}
