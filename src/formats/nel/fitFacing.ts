import { slopeDegrees } from '../../core/angles'
import type { Facing, Range } from '../../core/description/types'
import { createFacing } from '../../core/planting/facing'
import { clamp } from '../../core/scalar'

/**
 * A limit at exactly 0° or 180° is open, so the density does not fall toward it. A closed one stays this far inside.
 */
const NEARLY_OPEN = 0.01
const SAMPLES = 64

export interface FacingFit {
  facing: Facing
  /** Multiplies the density. It is below 1 if NeL's parabola peaks outside −1..1, where no slope's cosine lies. */
  gain: number
  /** The largest difference from NeL's factor, as a share of full density. */
  error: number
}

const slopeOf = (cos: number) => Math.round(slopeDegrees(clamp(cos, -1, 1)) * 1000) / 1000

function facingOf([min, max]: Range, softness: number): Facing {
  if (min === 0) return { type: 'ground', maxSlope: max, softness }
  if (max === 180) return { type: 'ceiling', maxSlope: 180 - min, softness }
  return { type: 'wall', minSlope: min, maxSlope: max, softness }
}

/**
 * Finds the `facing` that best matches NeL's density factor, 1 − ((c − middle) × invHalfRange)², where c is the slope's
 * cosine. A `facing` either falls to 0 at a limit or stays at 1 up to an open end. Where NeL's parabola extends beyond
 * a cosine of ±1, both are tried.
 */
export function fitFacing(middle: number, invHalfRange: number): FacingFit {
  const factor = (cos: number) => {
    const away = (cos - middle) * invHalfRange
    return Math.max(0, 1 - away * away)
  }
  const half = 1 / Math.abs(invHalfRange)
  const gain = factor(clamp(middle, -1, 1))
  const peak = slopeOf(middle)
  const closed = (cos: number) => clamp(slopeOf(cos), NEARLY_OPEN, 180 - NEARLY_OPEN)
  const mins = [...(middle + half > 1 ? [0] : []), closed(middle + half)]
  const maxes = [...(middle - half < -1 ? [180] : []), closed(middle - half)]

  const fits = mins.flatMap((min) =>
    maxes.map((max): FacingFit => {
      const softness = Math.max(0, min > 0 ? peak - min : 0, max < 180 ? max - peak : 0)
      // Between two limits, the widest softness makes the ramps meet halfway.
      const width = min > 0 && max < 180 ? max - min : softness
      const own = createFacing([min, max], width)
      let error = 0
      for (let index = 0; index <= SAMPLES; index++) {
        const cos = (2 * index) / SAMPLES - 1
        error = Math.max(error, Math.abs(gain * own(cos) - factor(cos)))
      }
      return { facing: facingOf([min, max], width), gain, error }
    }),
  )
  return fits.reduce((best, fit) => (fit.error < best.error ? fit : best))
}
