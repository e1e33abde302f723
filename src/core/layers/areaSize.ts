import type { Area } from '../description/types'
import { memoize } from '../memoize'
import { pathLength } from '../paths'
import { areaOf, grow, regionAround } from '../region'
import { DEFAULT_FEATHER } from './Shape'

/** Returns an upper bound on the area's size in m², including its feathered edge. */
function sizeOf(area: Area): number {
  const fringe = (area.feather ?? DEFAULT_FEATHER) / 2
  if ('polygon' in area) return areaOf(grow(regionAround(area.polygon), fringe))
  const [length, radius] = 'path' in area ? [pathLength(area.path), area.width / 2 + fringe] : [0, area.radius + fringe]
  return Math.PI * radius * radius + 2 * radius * length
}

/**
 * Returns an upper bound on the m² that the areas cover. It is cached, since every dab of a brush makes a new world.
 */
export const totalAreaOf = memoize((areas: readonly Area[]) => areas.reduce((sum, area) => sum + sizeOf(area), 0))
