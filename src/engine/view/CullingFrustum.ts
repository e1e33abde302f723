import { Frustum, Matrix4, type Camera } from 'three'
import type { Planes } from '../../streaming/Viewpoint'

/** The cosine of the angle within which two eyes count as looking the same way. */
const PARALLEL = 0.9999

/** Returns the cameras of an `ArrayCamera`, or undefined for any other camera. */
export function eyesOf(camera: Camera): Camera[] | undefined {
  return 'cameras' in camera ? (camera.cameras as Camera[]) : undefined
}

/** Whether the camera is an `ArrayCamera` whose views do not fit in one frustum, as a headset's two eyes do. */
export function isSplitScreen(camera: Camera): boolean {
  const eyes = eyesOf(camera)
  if (eyes?.length !== 2) return eyes !== undefined && eyes.length > 2
  const left = eyes[0].matrixWorldInverse.elements
  const right = eyes[1].matrixWorldInverse.elements
  return left[2] * right[2] + left[6] * right[6] + left[10] * right[10] <= PARALLEL
}

/** A camera's frustum in the ground's space. For a split screen it is all of space. */
export class CullingFrustum {
  /** Counts changes of the planes. */
  revision = 0
  private isUnbounded = false
  private readonly matrix = new Matrix4()
  private readonly last = new Matrix4()
  private readonly frustum = new Frustum()

  constructor(readonly planes: Planes = new Float64Array(24)) {}

  /** Returns whether anything changed. */
  update(camera: Camera, groundToWorld: Matrix4): boolean {
    const eyes = eyesOf(camera)
    const wasUnbounded = this.isUnbounded
    this.isUnbounded = isSplitScreen(camera)
    // The two eyes of a headset look the same way, so the left one gives every plane but the right one.
    const first = eyes?.[0] ?? camera
    if (this.isUnbounded === wasUnbounded && (wasUnbounded || this.project(first, groundToWorld).equals(this.last)))
      return false
    this.revision++
    if (this.isUnbounded) {
      this.planes.fill(0)
      return true
    }
    this.last.copy(this.project(first, groundToWorld))
    this.copyPlanes(first, 6)
    if (eyes?.length === 2) {
      this.project(eyes[1], groundToWorld)
      this.copyPlanes(first, 1)
    }
    return true
  }

  private project(camera: Camera, groundToWorld: Matrix4): Matrix4 {
    return this.matrix.multiplyMatrices(camera.matrixWorldInverse, groundToWorld).premultiply(camera.projectionMatrix)
  }

  private copyPlanes(camera: Camera, count: number): void {
    const { planes } = this.frustum.setFromProjectionMatrix(this.matrix, camera.coordinateSystem, camera.reversedDepth)
    for (let index = 0; index < count; index++) {
      const { normal, constant } = planes[index]
      this.planes[index * 4] = normal.x
      this.planes[index * 4 + 1] = normal.y
      this.planes[index * 4 + 2] = normal.z
      this.planes[index * 4 + 3] = constant
    }
  }
}
