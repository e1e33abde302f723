import type { Material, Vector3 } from 'three'
import type { SurfaceTile } from '../../../streaming/surface/buildSurfaceTile'

/** The triangles and the cover map of one tile of an overlay. */
export type OverlayTile = Omit<SurfaceTile, 'indices' | 'isDetailed' | 'low' | 'high' | 'count'> & {
  /** The triangles come in four groups: bare faces, painted faces, painted skirts and bare skirts. */
  indices: Uint16Array | Uint32Array
  /** The index at which each of those groups ends. */
  groupEnds: number[]
}

export interface OverlayMaterial {
  readonly material: Material
  /** The tile's corner, measured from the anchor. */
  readonly corner: Vector3
  dispose(): void
}

/** Makes the overlay's materials for one back end. Each tile has its own, and they share a few programs. */
export interface OverlayMaterials {
  /** Returns a key that is equal for tiles that share a program. */
  variantOf(tile: OverlayTile): string
  create(tile: OverlayTile): OverlayMaterial
}
