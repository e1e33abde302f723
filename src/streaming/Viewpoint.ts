/**
 * Tiles out of view gain detail from zooming only up to this factor. They lie all around, and would fill the memory.
 */
export const MAX_ZOOM_BEHIND = 1.5
/** Plant tiles are fetched this share of their size before they are needed. */
export const PREFETCH_SHARE = 0.12

/** A frustum's six planes, four numbers each, with their normals pointing in. */
export type Planes = Float64Array

/** Where the viewer stands and how much detail it can see, in the ground's space. */
export class Viewpoint {
  x = 0
  y = 0
  z = 0
  /** A plant's range is a circle, whose centre is offset from the viewer by this vector times its `fadeDistance`. */
  biasX = 0
  biasZ = 0
  readonly planes: Planes = new Float64Array(24)
  /** 1 for the reference picture: 540 pixels high, at medium quality. */
  detail = 1
  /** 1 for a field of view of 50°. Infinite for an orthographic camera, where nothing shrinks with distance. */
  zoom = 1
  /**
   * The least apparent distance. For an orthographic camera, it is where a perspective one would show the same scale.
   */
  nearest = 0
  /** Metres to which the ground is drawn. */
  viewDistance = 0
  /**
   * For a second camera, such as a mirror: its position, and the factor that turns distances from it into apparent
   * ones. A box gets the lower of the two cameras' levels of detail. A scale of 0 means that there is no second camera.
   */
  eyeX = 0
  eyeY = 0
  eyeZ = 0
  eyeScale = 0
  /** Whether the quality is so low that the device must be a small one. Textures and the cache of tiles then shrink. */
  savesMemory = false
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
