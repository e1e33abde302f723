import type { Rule } from '../description/types'
import { EDGE_REACH } from '../layers/Coverage'
import { riseOverRun } from '../layers/groundTerms'
import { depthInRange, type RuleTerm } from '../layers/rules'
import { grow, type Region } from '../region'
import { clamp } from '../scalar'
import type { Site } from '../Site'
import { LEAST_SHORE_SLOPE } from './WaterBody'
import type { Waters } from './Waters'

/** Metres from the rim of a lake or a river beyond which nothing counts as its shore. */
const WIDEST_SHORE = 50
/** Estimates how much the height above the water changes over one metre of ground. */
export const shoreGradient = (site: Site) => Math.max(riseOverRun(site), LEAST_SHORE_SLOPE)

/** Whether any water may lie in the region. */
export const hasWaterIn = (waters: Waters, region: Region) => waters.plan.sea !== undefined || waters.touches(region)

export function shoreTerm({ shore, feather }: Rule, waters: Waters): RuleTerm {
  const reach = clamp((shore![1] + (feather?.shore ?? 0)) / LEAST_SHORE_SLOPE + EDGE_REACH, EDGE_REACH, WIDEST_SHORE)
  return {
    feather: feather?.shore,
    bounds: grow(waters.bounds, reach),
    depthAt(site) {
      const height = waters.shoreAt(site, reach)
      return height < Infinity ? depthInRange(height, shore!) : -Infinity
    },
    gradientAt: shoreGradient,
    touches: (region) => hasWaterIn(waters, grow(region, reach)),
    signature: (region) => waters.signature(grow(region, reach)),
  }
}
