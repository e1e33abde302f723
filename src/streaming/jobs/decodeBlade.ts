import type { Region } from '../../core/region'
import { BLADE_WORDS, HEIGHT_STEPS, PLACE_STEPS } from './bladeRecord'

// These read a blade's record on the CPU as `bladeRecord.glsl` does on the GPU.

export interface Point3 {
  x: number
  y: number
  z: number
}

export interface BladeRecords {
  records: Uint32Array
  spans: Float64Array
}

/** Sets `target` to a blade's root as it was built. `box` is the bounds of its block. */
export function decodeRoot<Target extends Point3>(
  { records, spans }: BladeRecords,
  blade: number,
  block: number,
  box: Region,
  target: Target,
): Target {
  const place = records[blade * BLADE_WORDS]
  const step = (box.maxX - box.minX) / PLACE_STEPS
  const rise = (spans[block * 2 + 1] - spans[block * 2]) / HEIGHT_STEPS
  target.x = box.minX + ((place & (PLACE_STEPS - 1)) + 0.5) * step
  target.z = box.minZ + (((place >>> 11) & (PLACE_STEPS - 1)) + 0.5) * step
  target.y = spans[block * 2] + (records[blade * BLADE_WORDS + 1] & HEIGHT_STEPS) * rise
  return target
}

/** Sets `target` to the ground's normal under a blade. Under an overhang, only the sign of its y is right. */
export function decodeNormal({ records }: BladeRecords, blade: number, target: Point3): void {
  const stance = records[blade * BLADE_WORDS + 1]
  const x = ((stance >>> 12) & 127) / 63 - 1
  const z = ((stance >>> 19) & 127) / 63 - 1
  const y = 1 - Math.abs(x) - Math.abs(z)
  const length = Math.sqrt(x * x + y * y + z * z)
  target.x = x / length
  target.y = y / length
  target.z = z / length
}
