import { Vector3 } from 'three'
import type { Bounds } from '../../streaming/Bounds'

const SECTORS = 256
const SECTORS_PER_RADIAN = SECTORS / (2 * Math.PI)
/** There are two rings for each doubling of the distance, starting at one metre. */
const RINGS = 32

/**
 * Occlusion culling by hills. For each bearing and distance, it stores the slope from the eye below which all is
 * hidden.
 */
export class Horizon {
  readonly eye = new Vector3()
  readonly slopes = new Float32Array(RINGS * SECTORS)

  clear(): void {
    // Compute shaders read the slopes too, and need not support infinities.
    this.slopes.fill(-1e30)
  }

  /**
   * Adds a piece of ground as an occluder. It is nowhere below `box.low`, so it blocks each sector that the box's
   * inscribed circle spans fully.
   */
  add(box: Bounds): void {
    const { eye, slopes } = this
    const x = (box.minX + box.maxX) / 2 - eye.x
    const z = (box.minZ + box.maxZ) / 2 - eye.z
    const distance = Math.sqrt(x * x + z * z)
    const radius = Math.min(box.maxX - box.minX, box.maxZ - box.minZ) / 2
    const ring = Math.max(0, Math.ceil(2 * Math.log2(distance)))
    if (distance <= radius || ring >= RINGS) return
    const slope = (box.low - eye.y) / (box.low > eye.y ? distance : distance - radius)
    const bearing = Math.atan2(z, x) * SECTORS_PER_RADIAN
    const spread = (radius / distance) * SECTORS_PER_RADIAN
    for (let sector = Math.ceil(bearing - spread); sector + 1 <= bearing + spread; sector++) {
      const at = ring * SECTORS + (sector & (SECTORS - 1))
      if (slope > slopes[at]) slopes[at] = slope
    }
  }

  /** Carries each ring's slopes out to the rings behind it. Call it after the last `add` and before `hides`. */
  close(): void {
    const { slopes } = this
    for (let at = SECTORS; at < slopes.length; at++)
      if (slopes[at - SECTORS] > slopes[at]) slopes[at] = slopes[at - SECTORS]
  }

  /** Whether all of the circle around the box is hidden, up to the box's top. */
  hides(box: Bounds): boolean {
    const { eye, slopes } = this
    const x = (box.minX + box.maxX) / 2 - eye.x
    const z = (box.minZ + box.maxZ) / 2 - eye.z
    const distance = Math.sqrt(x * x + z * z)
    const radius = Math.sqrt((box.maxX - box.minX) ** 2 + (box.maxZ - box.minZ) ** 2) / 2
    if (distance - radius < 1) return false
    const ring = Math.min(Math.floor(2 * Math.log2(distance - radius)), RINGS - 1)
    const slope = (box.high - eye.y) / (box.high > eye.y ? distance - radius : distance + radius)
    const bearing = Math.atan2(z, x) * SECTORS_PER_RADIAN
    const spread = Math.asin(radius / distance) * SECTORS_PER_RADIAN
    for (let sector = Math.floor(bearing - spread); sector <= bearing + spread; sector++)
      if (slope >= slopes[ring * SECTORS + (sector & (SECTORS - 1))]) return false
    return true
  }
}
