import { LodMetrics } from './LodMetrics'

/** Plants are drawn while their order is below a cut. Those within this share of the cut shrink, so that none pops. */
export const SHRINK_BAND = 0.25
/** At this share the band of shrinking plants lies wholly above the density, so every plant has its full size. */
const FULL_SHARE = 1 / (1 - SHRINK_BAND)
/** The share of `fadeDistance` after which plants dissolve. */
const FADE_START = 0.75

const scratch = new LodMetrics()

/**
 * Decides how many plants are drawn at a distance. Up to `knee` the share falls as 1 / distance, which keeps widened
 * blades the same number of pixels wide. It falls faster after that, and beyond `far` so fast that a longer reach costs
 * little. `thinning.glsl` must apply the same formula to each blade.
 */
export class Thinning {
  density = 0
  /** Metres: the plant's `fadeDistance`. */
  reach = 0
  /** Apparent metres at which thinning starts, steepens, and steepens again. */
  full = 0
  knee = 0
  far = 0
  /** Whether plants thin out at the end of their range. It is false if they fade by alpha blending instead. */
  dissolves = true
  /** Multiplies `full`, `knee` and `far`. The memory budget lowers it for a plant that would take too much. */
  detail = 1

  /** The order below which plants are drawn at an apparent distance, and at a share of their range. */
  cutAt(apparent: number, range: number): number {
    scratch.apparent = apparent
    scratch.range = range
    return this.thin(scratch).cut
  }

  /** Like `cutAt`, but allocates nothing: it reads `apparent` and `range`, and writes `share` and `cut`. */
  thin(metrics: LodMetrics): LodMetrics {
    const distance = Math.max(metrics.apparent, 1e-3) / this.detail
    let share = this.full / distance
    if (distance > this.knee) share *= (this.knee / distance) ** 0.75
    if (distance > this.far) share *= (this.far / distance) ** 0.85
    metrics.share = Math.min(share, FULL_SHARE)
    const left = Math.min((1 - metrics.range) / (1 - FADE_START), 1)
    metrics.cut = left > 0 ? this.density * metrics.share * (this.dissolves ? left * left * (3 - 2 * left) : 1) : 0
    return metrics
  }
}
