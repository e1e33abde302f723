import { Matrix4, type Object3D } from 'three'
import type { ClearingDescription } from '../../core/description/types'
import { fingerprintOf, fingerprintOfMatrix } from '../../engine/scene/fingerprints'
import { placedMeshes } from '../../engine/scene/meshes'
import { footprintOf } from './footprint'

/** Follows the footprint of the meshes inside one `<Clearing>`. */
export class ClearingTracer {
  outlines: ClearingDescription['outlines'] = []
  private fingerprint = NaN
  private readonly relative = new Matrix4()

  constructor(readonly marker: Object3D) {}

  /** Returns whether the meshes have moved over the ground. */
  trace(toGround: Matrix4): boolean {
    const { marker } = this
    marker.updateWorldMatrix(true, false)
    const fingerprint =
      fingerprintOf(marker) + fingerprintOfMatrix(this.relative.multiplyMatrices(toGround, marker.matrixWorld))
    // Moving a parent of both the ground and the clearing changes the fingerprint by rounding errors only.
    if (Math.abs(fingerprint - this.fingerprint) < 1e-6) return false
    this.fingerprint = fingerprint
    this.outlines = footprintOf(placedMeshes(marker, toGround))
    return true
  }
}
