import type { CameraView } from '../../engine/view/CameraView'
import type { Bounds } from '../../streaming/Bounds'
import { PLANE_FLOATS } from '../../streaming/jobs/fitPlanes'
import type { LodMetrics } from '../../streaming/LodMetrics'
import type { BladeAllocation } from './BladeAllocation'
import type { GrassLook } from './GrassLook'

/** These two must match `thinning.glsl`. */
const LEAST_KEPT = 0.3
const FULLY_WIDENED = 0.02

/**
 * Where the eye only grazes the ground, blades hide each other many times over, so `thinning.glsl` keeps fewer.
 * This is the most that it can keep in a block.
 */
export class GrazingAngleLod {
  constructor(private readonly view: CameraView) {}

  /** Lowers the cut that `Thinning` has found for a block with these bounds. */
  thin(metrics: LodMetrics, bounds: Bounds, { data }: BladeAllocation, block: number, look: GrassLook): void {
    const { eye } = this.view
    const { share } = metrics
    if (share >= 1 || eye.w === 0 || look.hiddenBelow === 0) return
    const { planes } = data
    const at = block * PLANE_FLOATS
    const above =
      planes[at] * (eye.x - bounds.minX) +
      planes[at + 1] * eye.y +
      planes[at + 2] * (eye.z - bounds.minZ) -
      planes[at + 3]
    const dx = Math.max(bounds.minX - eye.x, 0, eye.x - bounds.maxX)
    const dy = Math.max(bounds.low - eye.y, 0, eye.y - bounds.high)
    const dz = Math.max(bounds.minZ - eye.z, 0, eye.z - bounds.maxZ)
    const steepest = Math.max(above, 0) / (Math.sqrt(dx * dx + dy * dy + dz * dz) + 1e-6) + planes[at + 4]
    const needed = (steepest / look.hiddenBelow) * Math.max(1, FULLY_WIDENED / share)
    metrics.cut *= Math.min(Math.max(needed, LEAST_KEPT, Math.sqrt(share)), 1)
  }
}
