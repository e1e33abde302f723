import { Frustum, Matrix4, type Camera } from 'three'
import { Planes } from '../streaming/Viewpoint'

/** A camera's frustum in the ground's space. */
export class Sight {
  /** Counts changes of the planes. */
  revision = 0
  private readonly matrix = new Matrix4()
  private readonly last = new Matrix4()
  private readonly frustum = new Frustum()

  constructor(readonly planes = new Planes()) {}

  /** Returns whether anything changed. */
  update(camera: Camera, groundToWorld: Matrix4): boolean {
    // The two eyes of a headset look the same way: the left one has all the planes but the right one.
    const eyes = 'cameras' in camera ? (camera.cameras as Camera[]) : undefined
    const first = eyes?.[0] ?? camera
    if (this.project(first, groundToWorld).equals(this.last)) return false
    this.last.copy(this.matrix)
    this.copyPlanes(first, 6)
    if (eyes && eyes.length > 1) {
      this.project(eyes[eyes.length - 1], groundToWorld)
      this.copyPlanes(first, 1)
    }
    this.revision++
    return true
  }

  private project(camera: Camera, groundToWorld: Matrix4): Matrix4 {
    return this.matrix.multiplyMatrices(camera.matrixWorldInverse, groundToWorld).premultiply(camera.projectionMatrix)
  }

  private copyPlanes(camera: Camera, count: number): void {
    const { planes } = this.frustum.setFromProjectionMatrix(this.matrix, camera.coordinateSystem, camera.reversedDepth)
    for (let index = 0; index < count; index++) {
      planes[index].normal.toArray(this.planes.values, index * 4)
      this.planes.values[index * 4 + 3] = planes[index].constant
    }
  }
}
