import type { Material, Vector4 } from 'three'
import type { GroundTile } from '../../streaming/jobs/buildGround'
import type { LayerTextures } from './LayerTextures'

/** The default material of one tile. */
export interface TileMaterial {
  readonly material: Material
  /** The tile's corner, measured from the anchor, and one over its size. */
  readonly place: Vector4
  /** Blurs the tile's shading. At 1 it has as little detail as its parent's. */
  fade(share: number): void
  /** Frees the GPU's copies of its maps. Three uploads them again when the tile is next drawn. */
  unload(): void
  dispose(): void
}

/** Makes the default ground's materials for one back end. Each tile has its own, and they share a few programs. */
export interface GroundMaterials {
  /** Returns a key that is equal for tiles that share a program. */
  variantOf(tile: GroundTile): string
  create(tile: GroundTile): TileMaterial
  /** Loads the code for presets and maps, which most terrains never need. */
  loadTextures(): Promise<LayerTextures>
  dispose(): void
}
