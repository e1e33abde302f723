import type { BufferGeometry, Material, MeshStandardMaterial } from 'three'
import type { PlantPart } from '../PlantModel'
import { hasImages } from './watchTextures'

/** What a material's `map` and `alphaMap` show, on a square grid over the UVs that a model uses. */
export interface Texels {
  /** Four bytes for each cell: the square roots of linear red, green and blue at its middle, and the alpha there. */
  points: Uint8Array
  /** The same, averaged over each cell. */
  means: Uint8Array
  /** Whether the material has shader code of the user's, which may read its textures anywhere. */
  hasHook: boolean
  side: number
  /** The UV at the grid's first corner, and the number of cells in one unit of U and of V. */
  minU: number
  minV: number
  cellsPerU: number
  cellsPerV: number
}

/** Resolves to undefined if the material has no texture. */
export type ReadTexels = (
  material: Material,
  geometries: BufferGeometry[],
  signal?: AbortSignal,
) => Promise<Texels | undefined>

/** Reads the texels of each of the parts' materials. One whose images have not loaded is left out. */
export async function readTexelsOf(
  parts: PlantPart[],
  readTexels: ReadTexels,
  signal?: AbortSignal,
): Promise<Map<Material, Texels | undefined>> {
  const materials = [...new Set(parts.map(({ material }) => material))].filter(hasImages)
  const reads = materials.map(async (material) => {
    const geometries = parts.filter((part) => part.material === material).map(({ geometry }) => geometry)
    return [material, await readTexels(material, geometries, signal)] as const
  })
  return new Map(await Promise.all(reads))
}

/** Returns the index of the first byte of the cell at a UV. */
export function texelAt({ side, minU, minV, cellsPerU, cellsPerV }: Texels, u: number, v: number): number {
  const column = Math.max(0, Math.min(side - 1, Math.floor((u - minU) * cellsPerU)))
  const row = Math.max(0, Math.min(side - 1, Math.floor((v - minV) * cellsPerV)))
  return (row * side + column) * 4
}

/** Returns the UVs at which a material reads its cut-out, or else its colour. */
export function uvsOf({ attributes }: BufferGeometry, material: Material): ArrayLike<number> | undefined {
  const { map, alphaMap } = material as MeshStandardMaterial
  return attributes[`uv${(alphaMap ?? map)?.channel || ''}`]?.array
}
