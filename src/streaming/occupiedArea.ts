import type { Area } from '../core/description/types'
import type { MaskPlan } from '../core/plan/Plan'
import { areaOf, grow, NOWHERE, regionAround } from '../core/region'
import { saturate } from '../core/scalar'
import type { World } from '../core/World'
import { DEFAULT_FEATHER } from '../core/layers/Shape'

/** Both are cached across worlds, since every dab of a brush makes a new world. */
const totalsByAreas = new WeakMap<readonly Area[], number>()
const meansByImage = new WeakMap<ArrayLike<number>, number[]>()

/** Returns an upper bound on the area's size in m², including its feathered edge. */
function sizeOf(area: Area): number {
  const fringe = (area.feather ?? DEFAULT_FEATHER) / 2
  if ('polygon' in area) return areaOf(grow(regionAround(area.polygon), fringe))
  const [path, radius] = 'path' in area ? [area.path, area.width / 2 + fringe] : [[], area.radius + fringe]
  let length = 0
  for (let at = 1; at < path.length; at++)
    length += Math.hypot(path[at][0] - path[at - 1][0], path[at][1] - path[at - 1][1])
  return Math.PI * radius * radius + 2 * radius * length
}

function totalOf(areas: readonly Area[] | undefined): number {
  if (!areas) return Infinity
  const total = totalsByAreas.get(areas) ?? areas.reduce((sum, area) => sum + sizeOf(area), 0)
  totalsByAreas.set(areas, total)
  return total
}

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
  const unpainted = Math.min(covered + areaOf(field.own?.paint?.bounds ?? NOWHERE), weightedAreaOf(plan.mask, world))
  // Surveyed points may be crowded into a small area, so only their number counts.
  const own = plan.population.technique === 'points' ? plan.population.count / (plan.density || 1) : unpainted
  return Math.min(own + painted, world.ground.bounds ? areaOf(world.ground.bounds) : Infinity)
}
