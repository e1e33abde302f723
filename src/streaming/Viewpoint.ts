/** Tiles out of view follow the camera's zoom only up to this, since they lie all round and would fill the memory. */
export const MAX_ZOOM_BEHIND = 1.5

/** A frustum's six planes, four numbers each, with their normals pointing in. */
export type Planes = Float64Array

/** Where the viewer stands and how much detail it can see, in the ground's space. */
export class Viewpoint {
  x = 0
  y = 0
  z = 0
  /** The circle at which a plant's range ends is centred this many times its `fadeDistance` from the viewer. */
  biasX = 0
  biasZ = 0
  readonly planes: Planes = new Float64Array(24)
  /** 1 for the reference picture: 540 pixels high, at medium quality. */
  detail = 1
  /** 1 for a field of view of 50°. Infinite for an orthographic camera, where nothing shrinks with distance. */
  zoom = 1
  /** Nothing looks nearer than this: for an orthographic camera, the distance that would give its scale. */
  nearest = 0
  /** Metres to which the ground is drawn. */
  viewDistance = 0
  /** Another camera's position, and its apparent metres per metre. Nothing looks nearer than it does from there. */
  eyeX = 0
  eyeY = 0
  eyeZ = 0
  eyeScale = 0
  /** Counts changes of all the above. */
  revision = 0

  /** Copies what decides the detail at a point. */
  copy(source: Viewpoint): void {
    this.x = source.x
    this.y = source.y
    this.z = source.z
    this.biasX = source.biasX
    this.biasZ = source.biasZ
    this.detail = source.detail
    this.zoom = source.zoom
    this.nearest = source.nearest
  }
}
