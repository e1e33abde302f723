import { cosDegrees } from '../angles'
import type { Range } from '../description/types'
import { saturate } from '../scalar'

/**
 * Returns a function from a normal's Y to a density factor. The factor is 0 outside the range of slopes, and rises to 1
 * along a parabola inside it. If `softness` spans the whole range, this is the curve that NeL uses.
 */
export function createFacing([min, max]: Range, softness: number): (normalY: number) => number {
  const steep = max < 180 ? cosDegrees(max) : -Infinity
  const level = min > 0 ? cosDegrees(min) : Infinity
  const widest = (level - steep) / 2
  const steepRamp = Math.min(widest, cosDegrees(Math.max(max - softness, min)) - steep)
  const levelRamp = Math.min(widest, level - cosDegrees(Math.min(min + softness, max)))
  const rise = (depth: number, ramp: number) => (depth < 0 ? 0 : depth >= ramp ? 1 : saturate(depth / ramp))
  return (normalY) => {
    const left = 1 - Math.min(rise(normalY - steep, steepRamp), rise(level - normalY, levelRamp))
    return 1 - left * left
  }
}
