import type { Material, MeshStandardMaterial } from 'three'

/** The alpha below which a leaf's texture is cut away. A blended texture is cut where it is half clear. */
export function cutoffOf(source: Material): number {
  const { alphaTest, transparent, map, alphaMap } = source as MeshStandardMaterial
  return map || alphaMap ? Math.max(alphaTest, transparent ? 0.5 : 0) : 0
}
