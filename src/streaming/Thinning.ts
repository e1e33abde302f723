import type { Gauge } from './Gauge'

/** A plant shrinks away over this last share of the cut. */
export const SHRINK_BAND = 0.25
/** At this share, the band lies wholly above the density: every plant has its full size. */
const FULL_SHARE = 1 / (1 - SHRINK_BAND)
/** The share of `fadeDistance` after which plants dissolve. */
const FADE_START = 0.75

/**
 * How many plants are drawn at a distance. Up to `knee` the share falls as 1 / distance, which keeps widened blades
 * the same number of pixels wide; then faster, and after `far` so fast that more reach costs little.
 * `thinning.glsl` is the same law for each blade.
 */
export class Thinning {
  density = 0
  reach = 0
  /** Apparent metres at which thinning starts. */
  full = 0
  knee = 0
  far = 0
  /** False where the range ends by blending instead. */
  dissolves = true

  /** Sets a gauge's `share` and `cut` from its `apparent` and `range`. */
  thin(gauge: Gauge): Gauge {
    const distance = Math.max(gauge.apparent, 1e-3)
    let share = this.full / distance
    if (distance > this.knee) share *= (this.knee / distance) ** 0.75
    if (distance > this.far) share *= (this.far / distance) ** 0.85
    gauge.share = Math.min(share, FULL_SHARE)
    const left = Math.min((1 - gauge.range) / (1 - FADE_START), 1)
    gauge.cut = left > 0 ? this.density * gauge.share * (this.dissolves ? left * left * (3 - 2 * left) : 1) : 0
    return gauge
  }
}
