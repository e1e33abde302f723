import type { Vector3 } from 'three'
import type { Bounds } from '../../streaming/Bounds'
import { BLADE_WORDS, HEIGHT_STEPS, PLACE_STEPS } from '../../streaming/jobs/bladeRecord'
import type { BladeTile } from '../../streaming/jobs/buildBlades'

// These read a blade's record on the CPU as `bladeRecord.glsl` does on the GPU.

/** Sets `target` to a blade's root as it was built. `box` is the bounds of its block. */
export function decodeRoot(
  { records, spans }: BladeTile,
  blade: number,
  block: number,
  box: Bounds,
  target: Vector3,
): Vector3 {
  const place = records[blade * BLADE_WORDS]
  const step = (box.maxX - box.minX) / PLACE_STEPS
  const rise = (spans[block * 2 + 1] - spans[block * 2]) / HEIGHT_STEPS
  target.x = box.minX + ((place & (PLACE_STEPS - 1)) + 0.5) * step
  target.z = box.minZ + (((place >>> 11) & (PLACE_STEPS - 1)) + 0.5) * step
  target.y = spans[block * 2] + (records[blade * BLADE_WORDS + 1] & HEIGHT_STEPS) * rise
  return target
}

/** Sets `target` to the ground's normal under a blade. Under an overhang, only the sign of its y is right. */
export function decodeNormal({ records }: BladeTile, blade: number, target: Vector3): Vector3 {
  const stance = records[blade * BLADE_WORDS + 1]
  target.x = ((stance >>> 12) & 127) / 63 - 1
  target.z = ((stance >>> 19) & 127) / 63 - 1
  target.y = 1 - Math.abs(target.x) - Math.abs(target.z)
  return target.normalize()
}
