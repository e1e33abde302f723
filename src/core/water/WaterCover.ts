import { Coverage, EDGE_REACH } from '../layers/Coverage'
import { EVERYWHERE, grow, type Region } from '../region'
import { edgeRamp } from '../scalar'
import type { Site } from '../Site'
import { hasWaterIn, shoreGradient } from './shore'
import type { Waters } from './Waters'

/** Metres above the water at which land plants begin. */
const WATERLINE = 0.06
/** Metres of depth over which the colour of the grass fades from the bed. */
const WEED_DEPTH = 0.7

/** Water as a layer above the land's plants. Its coverage reaches 2, so that it hides them at any `threshold`. */
export class WaterCover extends Coverage {
  constructor(
    private readonly waters: Waters,
    private readonly part = EVERYWHERE,
  ) {
    super(undefined, undefined, undefined)
  }

  override at(site: Site, blur = 0): number {
    // In a cover map the grass's colour continues a little under the water. Otherwise a ring of bare ground would show
    // around it.
    const width = blur && Math.max(blur * shoreGradient(site), 4 * WEED_DEPTH)
    return 2 * edgeRamp(WATERLINE - 0.27 * width - this.waters.shoreAt(site, EDGE_REACH), width)
  }

  override depthAt(site: Site): number {
    return (WATERLINE - this.waters.shoreAt(site, EDGE_REACH)) / shoreGradient(site)
  }

  override within(inner: Region, reach: number): Coverage | undefined {
    const region = grow(inner, reach + EDGE_REACH)
    return hasWaterIn(this.waters, region) ? new WaterCover(this.waters, region) : undefined
  }

  override signature(): string {
    return this.waters.signature(this.part)
  }
}
