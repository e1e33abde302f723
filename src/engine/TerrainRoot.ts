import { LOD, type Camera, type Matrix4 } from 'three'

export interface RootHooks {
  /** Writes where the ground's space lies in the terrain's. */
  place(matrix: Matrix4): void
  beforeCulling(camera: Camera): void
}

/**
 * Holds everything that a terrain draws. It is a `LOD` for that class's hook alone, which is the one place where
 * three names the camera before it culls and uploads. So mirrors, views and late camera moves all cull correctly.
 */
export class TerrainRoot extends LOD {
  readonly isSwardRoot = true

  constructor(private readonly hooks?: RootHooks) {
    super()
    this.name = 'Sward'
  }

  override updateMatrix(): void {
    this.hooks?.place(this.matrix)
    this.matrixWorldNeedsUpdate = true
  }

  override update(camera: Camera): void {
    this.hooks?.beforeCulling(camera)
  }
}
