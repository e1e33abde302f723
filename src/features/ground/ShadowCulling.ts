import { Matrix4, Vector3, type Camera } from 'three'
import { CullingFrustum } from '../../engine/view/CullingFrustum'
import { Bounds, type Box } from '../../streaming/Bounds'
import type { GroundGrid } from '../../streaming/jobs/groundGrid'
import { LodMetrics } from '../../streaming/LodMetrics'

/** Returns the least and the greatest slope of the grid's edges along X, and then those along Z. */
export function slopeRanges({ columns, rows, positions }: GroundGrid): number[] {
  return [3, 3 * columns].flatMap((step, isAlongZ) => {
    let least = Infinity
    let most = -Infinity
    for (let at = 0; at + step < 3 * columns * rows; at += 3) {
      const run = positions[at + step + 2 * isAlongZ] - positions[at + 2 * isAlongZ]
      // The run is negative from the end of one row to the start of the next.
      if (run < 0) continue
      const slope = (positions[at + step + 1] - positions[at + 1]) / run
      least = Math.min(least, slope)
      most = Math.max(most, slope)
    }
    return [least, most]
  })
}

/** Finds the tiles that would add nothing to a shadow map. Three tests only their spheres, which reach far too wide. */
export class ShadowCulling {
  private readonly frustum = new CullingFrustum()
  private readonly bounds = new Bounds()
  private readonly metrics = new LodMetrics()
  private readonly toGround = new Matrix4()
  private readonly toLight = new Vector3()

  /** `slopes` are the tile's `slopeRanges`. Pass them if only the faces that turn away from the light are drawn. */
  casts(camera: Camera, groundToWorld: Matrix4, box: Box, slopes: number[] | undefined): boolean {
    const { frustum, toLight } = this
    if (frustum.update(camera, groundToWorld))
      toLight.setFromMatrixColumn(this.toGround.multiplyMatrices(camera.matrixWorldInverse, groundToWorld).invert(), 2)
    if (this.metrics.measureOutside(this.bounds.setFromBox(box), frustum.planes).outside > 0) return false
    if (!slopes || !('isOrthographicCamera' in camera)) return true
    return toLight.x * slopes[toLight.x > 0 ? 1 : 0] + toLight.z * slopes[toLight.z > 0 ? 3 : 2] >= toLight.y
  }
}
