import { Matrix4, Quaternion, Vector3, type Object3D } from 'three'
import type { SurfaceMesh } from '../../core/ground/SurfaceMesh'
import { carrierOf, placedMeshes, stampOf } from '../../engine/scene/meshes'
import { resolveObject, type ObjectOrRef } from '../../engine/scene/ObjectOrRef'
import { IndexedSurface } from './IndexedSurface'

/** A change of scale beyond this plants the surface again, so that plants keep their size in metres. */
const SCALE_TOLERANCE = 0.01

export interface SurfaceEvents {
  onChange(): void
}

/** Copies the user's surface when it arrives or changes, and follows it when it only moves. */
export class SurfaceTracker {
  /** Undefined if the terrain has another ground. */
  source: ObjectOrRef | undefined
  mesh: SurfaceMesh | undefined
  private object: Object3D | null = null
  private stamp = 0
  /** From the copy's space to the surface object's own. */
  private readonly copyToObject = new Matrix4()
  private readonly scratch = new Matrix4()
  private readonly scale = new Vector3()

  constructor(private readonly events: SurfaceEvents) {}

  update(terrain: Object3D): void {
    const given = resolveObject(this.source)
    const object = given && carrierOf(given)
    const stamp = object ? stampOf(object) : 0
    if (object && stamp === 0 && given === this.source) {
      throw new Error(
        'Sward: surface has no visible mesh in it. Pass an object that has one, or a ref or null while it loads.',
      )
    }
    if (!object || stamp === 0) {
      if (this.mesh) this.events.onChange()
      this.mesh = undefined
      this.object = null
      return
    }
    if (object === this.object && stamp === this.stamp && !this.isRescaled(object)) return

    // The terrain's space, but in world metres.
    const position = new Vector3()
    const rotation = new Quaternion()
    terrain.updateWorldMatrix(true, false)
    terrain.matrixWorld.decompose(position, rotation, this.scale)
    const copyToWorld = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1))
    const placed = placedMeshes(object, copyToWorld.clone().invert())
    // Scaled to nothing, as at the start of an entrance.
    if (object.matrixWorld.determinant() === 0) return
    this.mesh = new IndexedSurface(placed)
    this.copyToObject.copy(object.matrixWorld).invert().multiply(copyToWorld)
    this.object = object
    this.stamp = stamp
    this.events.onChange()
  }

  /** Writes the matrix that carries the copy, and so its plants, to where the surface is now. */
  follow(terrain: Object3D, matrix: Matrix4): void {
    if (!this.object) return void matrix.identity()
    this.object.updateWorldMatrix(true, false)
    matrix.copy(terrain.matrixWorld).invert().multiply(this.object.matrixWorld).multiply(this.copyToObject)
  }

  private isRescaled(object: Object3D): boolean {
    object.updateWorldMatrix(true, false)
    const { x, y, z } = this.scale.setFromMatrixScale(
      this.scratch.multiplyMatrices(object.matrixWorld, this.copyToObject),
    )
    return Math.max(Math.abs(x - 1), Math.abs(y - 1), Math.abs(z - 1)) > SCALE_TOLERANCE
  }
}
