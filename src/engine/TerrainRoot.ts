import { LOD, type Camera, type Matrix4, type Object3D } from 'three'

export interface RootHooks {
  /** Writes where the ground's space lies in the terrain's group. */
  placeGround(matrix: Matrix4): void
  beforeCulling(camera: Camera): void
}

/**
 * Holds everything that a terrain draws. It is a `LOD` only to get that class's `update`, which is the one hook that
 * three calls with the camera before it culls and uploads. So mirrors, views and late camera moves all cull correctly.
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

  /** Three's render layers are not inherited, and the user can reach only the terrain's group. */
  private readonly inheritLayers = (object: Object3D) => {
    object.layers.mask = (this.parent ?? this).layers.mask
  }
}
