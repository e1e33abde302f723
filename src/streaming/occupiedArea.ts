import type { Area } from '../core/description/types'
import { totalAreaOf } from '../core/layers/areaSize'
import type { MaskPlan } from '../core/plan/Plan'
import { areaOf, NOWHERE } from '../core/region'
import { saturate } from '../core/scalar'
import type { World } from '../core/World'

/** It is cached across worlds, since every dab of a brush makes a new world. */
const meansByImage = new WeakMap<ArrayLike<number>, number[]>()

const totalOf = (areas: readonly Area[] | undefined) => (areas ? totalAreaOf(areas) : Infinity)

/** Returns the mask's area in m², weighted by its mean value. */
function weightedAreaOf(mask: MaskPlan | undefined, { assets }: World): number {
  if (mask?.kind !== 'map') return Infinity
  const { asset, width, height, channels, offset, full } = mask.image
  const data = assets.get(asset) as ArrayLike<number>
  const means = meansByImage.get(data) ?? []
  meansByImage.set(data, means)
  if (means[offset] === undefined) {
    let sum = 0
    for (let pixel = 0; pixel < width * height; pixel++) sum += saturate(data[pixel * channels + offset] / full)
    means[offset] = sum / (width * height)
  }
  return means[offset] * areaOf(mask.bounds)
}

/**
 * Estimates the m² that a plant would cover if it were packed together at its full density. It overestimates, since
 * rules, functions and layers above may leave less, which only placing the plants would reveal.
 */
export function occupiedArea(world: World, name: string): number {
  const planting = world.planting(name)
  const { plan, field } = planting
  const layer = world.plan.layers[plan.layer]
  const painted = areaOf(field.paint?.bounds ?? NOWHERE)
  const covered = Math.min(totalOf(layer.areas), weightedAreaOf(layer.mask, world))
  const unpainted = Math.min(
    covered + areaOf(field.own?.paint?.bounds ?? NOWHERE),
    weightedAreaOf(plan.mask, world),
    totalOf(plan.areas),
  )
  // Surveyed points may be crowded into a small area, so only their number counts.
  const own = plan.population.technique === 'points' ? plan.population.count / (plan.density || 1) : unpainted
  return Math.min(own + painted, world.ground.bounds ? areaOf(world.ground.bounds) : Infinity)
}
