import { speciesOf, withDefaults, type CompletePlant } from '../description/defaults'
import type { Named } from '../description/names'
import type { Facing, PlantDescription, Range } from '../description/types'
import type { TreeSize } from '../species'
import type { PlantPlan, TraitsPlan } from './Plan'
import { planMask, type PlanContext } from './planMask'
import { planPopulation } from './planPopulation'
import { plantError } from './plantError'

type Plant = CompletePlant<Named<PlantDescription>>

function planSlopes(plant: Plant): Range {
  const { type, minSlope, maxSlope = type === 'wall' ? 120 : 60 }: Facing = plant.facing
  if (type !== 'wall' && minSlope !== undefined)
    throw plantError(plant, `has a facing.minSlope, which only walls have. Use type: 'wall'`)
  if (type === 'ground') return [0, maxSlope]
  if (type === 'ceiling') return [180 - maxSlope, 180]
  if ((minSlope ?? 60) > maxSlope) throw plantError(plant, 'has a facing.minSlope above its maxSlope. Lower it')
  return [minSlope ?? 60, maxSlope]
}

function planWeights(plant: Plant): number[] {
  const count = speciesOf(plant)?.variants
  if (!plant.variants) return Array<number>(count ?? 1).fill(1)
  const weights = plant.variants.map((entry) =>
    typeof entry === 'number' ? entry : typeof entry === 'string' ? 1 : (entry.weight ?? 1),
  )
  if (count && weights.length !== count)
    throw plantError(plant, `has ${count} built-in variants. Give variants ${count} weights`)
  if (!weights.some((weight) => weight > 0)) throw plantError(plant, 'has variants whose weights are all 0. Raise one')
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
    throw plantError(
      plant,
      'has an area with a level or grade, but only a layer can shape the ground. Move it to a layer',
    )
  const { population, density } = planPopulation(plant, context.assets)
  // Each spot of the rows holds at most one plant. Every spot is filled unless a lower density is given.
  const isSpaced = population.technique === 'rows' && (plant.population as { spacing?: unknown }).spacing !== undefined
  const filled = isSpaced ? 1 / (population.spacing[0] * population.spacing[1]) : density
  if (isSpaced && description.density !== undefined && density > filled * 1.02) {
    throw plantError(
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
