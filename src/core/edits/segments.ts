import type { Site } from '../Site'
import { ease, mix, saturate } from '../scalar'
import { Header } from './Records'

/** The offset of each number in the record of one straight segment of a stroke. */
export const Segment = {
  /** Shared by the pieces of one stroke, and higher for later strokes. */
  serial: Header.length,
  /** Each end has four numbers: x, y, z and strength. */
  from: 7,
  to: 11,
  radius: 15,
  softness: 16,
  /** 1 if distances include y, as they do on a surface, and otherwise 0. */
  usesY: 17,
  /** The normal of the surface under the brush, or three zeros. */
  normal: 18,
  /** The four numbers that the stroke blends toward. */
  value: 21,
} as const

/** Returns how strongly the segment affects the site, 0..1. For a coarse map, `blur` is the least width of its rim. */
export function weightAt(segment: ArrayLike<number>, site: Site, blur: number): number {
  const { from, to, normal } = Segment
  const usesY = segment[Segment.usesY]
  const runX = segment[to] - segment[from]
  const runY = (segment[to + 1] - segment[from + 1]) * usesY
  const runZ = segment[to + 2] - segment[from + 2]
  let offX = site.x - segment[from]
  let offY = (site.y - segment[from + 1]) * usesY
  let offZ = site.z - segment[from + 2]
  const along = saturate((offX * runX + offY * runY + offZ * runZ) / (runX * runX + runY * runY + runZ * runZ || 1))
  offX -= runX * along
  offY -= runY * along
  offZ -= runZ * along

  const radius = segment[Segment.radius]
  const ownRim = radius * segment[Segment.softness]
  const rim = Math.max(ownRim, blur)
  const depth = radius + (rim - ownRim) / 2 - Math.sqrt(offX * offX + offY * offY + offZ * offZ)
  if (depth <= 0) return 0
  // Skip surfaces that face away from the painted one, so that painting a floor does not reach a low ceiling.
  if (site.normalX * segment[normal] + site.normalY * segment[normal + 1] + site.normalZ * segment[normal + 2] < -0.5)
    return 0
  const weight = mix(segment[from + 3], segment[to + 3], along) * (depth >= rim ? 1 : ease(depth / rim))
  return blur > 4 * radius ? (weight * 4 * radius) / blur : weight
}
