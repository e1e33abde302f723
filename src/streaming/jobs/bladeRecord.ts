import type { Range } from '../../core/description/types'
import type { TraitsPlan } from '../../core/plan/Plan'
import { spanOf } from '../../core/planting/traits'

/*
 * A blade is three 32-bit words, which `bladeRecord.glsl` reads. Fields from the lowest bit:
 *   x 11, z 11 (in its block), order 10 (the square root of its share of the tile's limit)
 *   y 12 (in its block's span), normal 7 + 7 (octahedral), room 3, tilt 3
 *   yaw 6, height 6 (the square root of its share of the range), width 4, tone 6, bend 4, phase 3, frequency 3
 * The last word is the same in every tile that holds the blade, so it also seeds the shader's own randomness.
 * A fourth word, the extras, is stored only for tiles that need it:
 *   shade 4, facing the sun 5, variant 6, painted colour 4 + 5 + 4, its amount 4
 * A blade with any of those last 17 bits set is never thinned for a grazing eye.
 */
export const BLADE_WORDS = 3
export const PLACE_STEPS = 2048
export const ORDER_STEPS = 1024
export const ORDER_SHIFT = 22
export const HEIGHT_STEPS = 4095
export const PAINT_SHIFT = 15
/**
 * Marks a blade in grass that is sparse already, so that it is not thinned at grazing angles. It sets a bit of the
 * painted colour but leaves the amount at 0, so it does not show.
 */
export const SPARSE_MARK = 1 << PAINT_SHIFT

/** The largest factor by which clumping multiplies a blade's height. */
export const TALLEST_IN_CLUMP = 1.6
/** The largest factor by which a brush multiplies a blade's height. */
const TALLEST_PAINTED = 2

/** Returns, for each trait, the values that its lowest and its highest code stand for. */
export function bladeRanges(traits: TraitsPlan): Record<'height' | 'width' | 'tilt' | 'bend' | 'frequency', Range> {
  const [narrowest, widest] = spanOf(traits.horizontalScale)
  const tallest = spanOf(traits.verticalScale ?? traits.horizontalScale)[1]
  const [leastTilt, mostTilt] = spanOf(traits.tilt)
  return {
    height: [0, Math.max(0, tallest) * TALLEST_PAINTED * (1 + (TALLEST_IN_CLUMP - 1) * traits.clumping)],
    width: [Math.max(0, narrowest), Math.max(0, widest)],
    tilt: [Math.max(0, leastTilt), Math.min(1, mostTilt)],
    bend: spanOf(traits.bend),
    frequency: spanOf(traits.frequency),
  }
}

export function heightCode(y: number, low: number, high: number): number {
  return high > low ? Math.round(((y - low) / (high - low)) * HEIGHT_STEPS) : 0
}
