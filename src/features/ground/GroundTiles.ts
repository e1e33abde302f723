import { Object3D, type Camera, type Intersection, type Raycaster } from 'three'
import { ShadowCulling } from './ShadowCulling'

/** The parent of the ground's meshes. It holds what they have in common, and makes them one object for rays. */
export class GroundTiles extends Object3D {
  /** The cameras that are at or under the ground, from where the skirts between tiles would show. */
  readonly camerasBelow = new WeakSet<Camera>()
  readonly shadows = new ShadowCulling()
  /** Counts the frames, from 1. */
  frame = 1
  /** Whether a mesh that was not on the GPU has been drawn in this frame. */
  hasUploaded = false

  /** Reports only the nearest hit, so that a click fires once however many tiles lie along its ray. */
  override raycast(raycaster: Raycaster, intersections: Intersection[]): false {
    const [nearest] = raycaster.intersectObjects(this.children, false)
    if (nearest) intersections.push(nearest)
    // This keeps three from testing the children again.
    return false
  }
}
