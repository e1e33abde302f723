import { MathUtils, Vector4 } from 'three'
import type { Stripes } from '../../core/description/types'

export const DEFAULT_STRIPES: Required<Stripes> = { width: 1, angle: 0, strength: 1 }

/** Returns the stripes as `turf.glsl` describes them, for an anchor at the origin. Their strength is 0 if they are off. */
export function stripesOf(given: boolean | Stripes | undefined): Vector4 {
  const own: Stripes = typeof given === 'object' ? given : { strength: Number(given ?? 0) }
  const { width = DEFAULT_STRIPES.width, angle = DEFAULT_STRIPES.angle, strength = DEFAULT_STRIPES.strength } = own
  const radians = MathUtils.degToRad(angle)
  return new Vector4(Math.cos(radians) / (2 * width), -Math.sin(radians) / (2 * width), 0, strength)
}
