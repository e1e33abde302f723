import type { Rule } from '../description/types'
import { Coverage, EDGE_REACH } from '../layers/Coverage'
import { riseOverRun } from '../layers/groundTerms'
import { depthInRange, type RuleTerm } from '../layers/rules'
import { EVERYWHERE, grow, type Region } from '../region'
import { clamp, edgeRamp } from '../scalar'
import type { Site } from '../Site'
import { LEAST_SHORE_SLOPE } from './WaterBody'
import type { Waters } from './Waters'

/** Metres from the rim of a lake or a river beyond which nothing counts as its shore. */
const WIDEST_SHORE = 50
/** Metres above the water at which land plants begin. */
const WATERLINE = 0.06
/** Metres of depth over which the colour of the grass fades from the bed. */
const WEED_DEPTH = 0.7

/** Estimates how much the height above the water changes over one metre of ground. */
export const shoreGradient = (site: Site) => Math.max(riseOverRun(site), LEAST_SHORE_SLOPE)

const isNear = (waters: Waters, region: Region) => waters.plan.sea !== undefined || waters.touches(region)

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
    touches: (region) => isNear(waters, grow(region, reach)),
    signature: (region) => waters.signature(grow(region, reach)),
  }
}

/** Water as a layer above the land's plants. Its coverage reaches 2, so that it hides them at any `threshold`. */
export class WaterCover extends Coverage {
  constructor(
    private readonly waters: Waters,
    private readonly part = EVERYWHERE,
  ) {
    super(undefined, undefined, undefined)
  }

  override at(site: Site, blur = 0): number {
    // In a map the grass's colour runs on under the water, as weed does, or a ring of bare ground would show around it.
    const width = blur && Math.max(blur * shoreGradient(site), 4 * WEED_DEPTH)
    return 2 * edgeRamp(WATERLINE - 0.27 * width - this.waters.shoreAt(site, EDGE_REACH), width)
  }

  override depthAt(site: Site): number {
    return (WATERLINE - this.waters.shoreAt(site, EDGE_REACH)) / shoreGradient(site)
  }

  override within(inner: Region, reach: number): Coverage | undefined {
    const region = grow(inner, reach + EDGE_REACH)
    return isNear(this.waters, region) ? new WaterCover(this.waters, region) : undefined
  }

  override signature(): string {
    return this.waters.signature(this.part)
  }
}
