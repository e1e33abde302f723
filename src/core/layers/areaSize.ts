import type { Area } from '../description/types'
import { memoize } from '../memoize'
import { areaOf, grow, regionAround } from '../region'
import { DEFAULT_FEATHER, mapPoints } from './Shape'

/** Returns an upper bound on the area's size in m², including its feathered edge. */
function sizeOf(area: Area): number {
  const fringe = (area.feather ?? DEFAULT_FEATHER) / 2
  if ('polygon' in area) return areaOf(grow(regionAround(area.polygon), fringe))
  const [path, radius] = 'path' in area ? [mapPoints(area.path), area.width / 2 + fringe] : [[], area.radius + fringe]
  let length = 0
  for (let at = 1; at < path.length; at++)
    length += Math.hypot(path[at][0] - path[at - 1][0], path[at][1] - path[at - 1][1])
  return Math.PI * radius * radius + 2 * radius * length
}

/** It is cached across worlds, since every dab of a brush makes a new world. */
export const totalAreaOf = memoize((areas: readonly Area[]) => areas.reduce((sum, area) => sum + sizeOf(area), 0))
