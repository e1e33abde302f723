import { Vector3, type Camera, type Matrix4 } from 'three'

/** Detail is 1 at a vertical field of view of 50°. */
const REFERENCE_FOCAL_LENGTH = 1 / Math.tan((25 * Math.PI) / 180)

/** Where a camera is in the ground's space, and how large it shows things. `Viewpoint` describes `zoom` and `nearest`. */
export class Lens {
  readonly position = new Vector3()
  readonly forward = new Vector3()
  isOrthographic = false
  zoom = 1
  nearest = 0

  /** Kept apart from `measure`, which allocates a little and need not run while the camera stands still. */
  locate(camera: Camera, worldToGround: Matrix4): void {
    this.position.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(worldToGround)
    this.forward.setFromMatrixColumn(camera.matrixWorld, 2).negate().transformDirection(worldToGround)
    this.isOrthographic = camera.projectionMatrix.elements[15] === 1
  }

  measure(camera: Camera, groundToWorld: Matrix4): void {
    const focalLength = Math.abs(camera.projectionMatrix.elements[5])
    this.zoom = this.isOrthographic ? Infinity : focalLength / REFERENCE_FOCAL_LENGTH
    this.nearest = this.isOrthographic ? REFERENCE_FOCAL_LENGTH / (focalLength * groundToWorld.getMaxScaleOnAxis()) : 0
  }
}
