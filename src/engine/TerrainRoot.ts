import { LOD, type Camera, type Matrix4, type Object3D } from 'three'

export interface RootHooks {
  /** Writes the transform from the ground's space to that of the terrain's group. */
  placeGround(matrix: Matrix4): void
  beforeCulling(camera: Camera): void
}

/**
 * Holds everything that a terrain draws. It is a `LOD` only to get that class's `update`, which is the one hook that
 * three calls with the camera before it culls and uploads. Culling is therefore right for every camera, mirrors
 * included.
 */
export class TerrainRoot extends LOD {
  readonly isSwardRoot = true

  constructor(private readonly hooks?: RootHooks) {
    super()
    this.name = 'Sward'
  }

  override updateMatrix(): void {
    this.hooks?.placeGround(this.matrix)
    this.matrixWorldNeedsUpdate = true
    if (this.parent && this.parent.layers.mask !== this.layers.mask) this.traverse(this.inheritLayers)
  }

  override update(camera: Camera): void {
    this.hooks?.beforeCulling(camera)
    this.traverse(this.inheritLayers)
  }

  /**
   * Copies the render layers of the terrain's group. Three does not inherit them, and users can set them only there.
   */
  private readonly inheritLayers = (object: Object3D) => {
    object.layers.mask = (this.parent ?? this).layers.mask
  }
}
