import { speciesOf, withDefaults, withoutUndefined, type CompletePlant } from '../description/defaults'
import type { Named } from '../description/names'
import { MAX_DENSITY } from '../description/plantSchema'
import type { Facing, PlantDescription, Point, Range } from '../description/types'
import { optionalCode } from '../optionalCode'
import { surveyedXZ } from '../populations/Survey'
import { areaOf, grow, regionAround } from '../region'
import type { TreeSize } from '../species'
import { addAsset } from './assetIds'
import type { Assets, PlantPlan, TraitsPlan } from './Plan'
import { planMask, type PlanContext } from './planMask'

type Plant = CompletePlant<Named<PlantDescription>>

export const DEFAULT_CLUSTERS = { minClusterRadius: 1, maxClusterRadius: 3, clusterDistance: 15, falloff: 0.5 }
export const DEFAULT_STANDS = { cover: 0.6, size: 180 }
/** A stand's edge, from no plants to all, spans this much of the noise, whose deviation is 0.12. */
const STAND_EDGE = 0.07
/** Every point sums the clusters that can reach it, so their number needs a limit. */
const MAX_CLUSTER_REACH = 10

function problem(plant: Plant, text: string): Error {
  return new Error(`Sward: the plant "${plant.name}" ${text}.`)
}

/** Returns the type's own settings for a technique, if that is the one that it uses. */
function ownPopulation(plant: Plant, technique: string): object {
  const own = speciesOf(plant)?.defaults.population
  return typeof own === 'object' && own.technique === technique ? own : {}
}

function planPopulation(plant: Plant, assets: Assets): Pick<PlantPlan, 'population' | 'density'> {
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
        throw problem(plant, `has a minClusterRadius of ${min}, above its maxClusterRadius of ${max}. Lower it`)
      if (max > distance * MAX_CLUSTER_REACH) {
        throw problem(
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
        throw problem(plant, `has a noise population that reaches ${peak} plants per m². Set a maxDensity`)
      return { density: peak, population: { technique: 'noise', base, amplitude, frequency, peak } }
    }
    case 'along':
    case 'points': {
      const points = 'points' in population ? population.points : optionalCode.pointsAlong!(population, plant.name)
      const count = points.length
      const bounds = regionAround(points.map(surveyedXZ))
      const largestScale = points.reduce((most, point) => Math.max(most, ('scale' in point && point.scale) || 0), 0)
      const hasVariants = points.some((point) => 'variant' in point)
      return {
        density: count > 0 ? count / areaOf(grow(bounds, 8)) : density,
        population: { technique: 'points', asset: addAsset(assets, points), count, bounds, largestScale, hasVariants },
      }
    }
  }
}

function planSlopes(plant: Plant): Range {
  const { type, minSlope, maxSlope = type === 'wall' ? 120 : 60 }: Facing = plant.facing
  if (type !== 'wall' && minSlope !== undefined)
    throw problem(plant, `has a facing.minSlope, which only walls have. Use type: 'wall'`)
  if (type === 'ground') return [0, maxSlope]
  if (type === 'ceiling') return [180 - maxSlope, 180]
  if ((minSlope ?? 60) > maxSlope) throw problem(plant, 'has a facing.minSlope above its maxSlope. Lower it')
  return [minSlope ?? 60, maxSlope]
}

function planWeights(plant: Plant): number[] {
  const count = speciesOf(plant)?.variants
  if (!plant.variants) return Array<number>(count ?? 1).fill(1)
  const weights = plant.variants.map((entry) =>
    typeof entry === 'number' ? entry : typeof entry === 'string' ? 1 : (entry.weight ?? 1),
  )
  if (count && weights.length !== count)
    throw problem(plant, `has ${count} built-in variants. Give variants ${count} weights`)
  if (!weights.some((weight) => weight > 0)) throw problem(plant, 'has variants whose weights are all 0. Raise one')
  return weights
}

function planTraits(plant: Plant): TraitsPlan {
  const { scale, rotation, tint, wind, modelScale = 1 } = plant as Plant & { modelScale?: number }
  const isSplit = typeof scale === 'object' && 'horizontal' in scale
  const axes =
    typeof rotation === 'object' && !('length' in rotation) && !('base' in rotation) ? rotation : { y: rotation }
  return {
    horizontalScale: isSplit ? scale.horizontal : scale,
    verticalScale: isSplit ? scale.vertical : null,
    yaw: axes.y ?? null,
    pitch: axes.x ?? 0,
    roll: axes.z ?? 0,
    tilt: plant.tilt ?? (plant.facing.type === 'ground' ? 0 : 1),
    tone: (typeof tint === 'object' && 'gradient' in tint ? tint.at : undefined) ?? [0, 1],
    bend: wind?.bend ?? 1,
    phase: wind?.phase ?? [0, 1],
    frequency: wind?.frequency ?? [0.8, 1.25],
    weights: planWeights(plant),
    sizes: speciesOf(plant)?.sizes?.map((size) => size.map((metres) => metres! * modelScale) as unknown as TreeSize),
    clumping: plant.kind === 'grass' ? (plant.clumping ?? 0) : 0,
  }
}

export function planPlant(description: Named<PlantDescription>, layer: number, context: PlanContext): PlantPlan {
  const plant = withDefaults(description)
  if (plant.areas?.some((area) => 'grade' in area || area.level !== undefined))
    throw problem(plant, 'has an area with a level or grade, but only a layer can shape the ground. Move it to a layer')
  const { population, density } = planPopulation(plant, context.assets)
  // Each spot of the rows holds at most one plant. Every spot is filled unless a lower density is given.
  const isSpaced = population.technique === 'rows' && (plant.population as { spacing?: unknown }).spacing !== undefined
  const filled = isSpaced ? 1 / (population.spacing[0] * population.spacing[1]) : density
  if (isSpaced && description.density !== undefined && density > filled * 1.02) {
    throw problem(
      plant,
      `has a density of ${density}, but its spacing has room for ${filled}. Remove density, or narrow spacing`,
    )
  }
  return {
    name: plant.name,
    kind: plant.kind ?? 'foliage',
    layer,
    density: description.density === undefined ? filled : density,
    population,
    rule: plant.rule,
    mask: planMask(plant.mask, plant.name, context),
    areas: plant.areas,
    threshold: plant.threshold,
    slopes: planSlopes(plant),
    softness: plant.facing.softness ?? 3,
    avoid: [plant.avoid ?? []].flat(),
    footprint: plant.footprint ?? 0,
    minSpacing: plant.minSpacing,
    traits: planTraits(plant),
  }
}
