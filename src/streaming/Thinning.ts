import { ease, saturate } from '../core/scalar'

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
  density = 0.5
  reach = 0.5
  /** Apparent metres at which thinning starts. */
  full = 0.5
  knee = 0.5
  far = 0.5
  /** False where the range ends by blending instead. */
  dissolves = true

  share(apparent: number): number {
    const distance = Math.max(apparent, 1e-3)
    let share = this.full / distance
    if (distance > this.knee) share *= (this.knee / distance) ** 0.75
    if (distance > this.far) share *= (this.far / distance) ** 0.85
    return Math.min(share, FULL_SHARE)
  }

  /** The order below which plants are drawn. */
  cut(apparent: number, rangeShare: number): number {
    const fade = this.dissolves ? ease(saturate((1 - rangeShare) / (1 - FADE_START))) : Number(rangeShare < 1)
    return this.density * this.share(apparent) * fade
  }
}
