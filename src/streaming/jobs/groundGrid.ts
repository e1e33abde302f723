import type { Lattice } from '../../core/plan/Plan'
import type { Region } from '../../core/region'
import { clamp, mix } from '../../core/scalar'

/** Cells along a ground tile's side. Level 0 has the finest vertices; lower levels only have finer cover maps. */
export const TILE_CELLS = 32
/** A coarse tile is shaded from a grid this many times as fine as its vertices. */
export const TEXELS_PER_CELL = 4
export const LOWEST_LEVEL = -5

/** The lattice indices of a tile's vertices along one axis. At the ground's edge the last cell may be narrower. */
export function tileIndices(level: number, index: number, cells: number | null, perCell = 1): number[] {
  const span = TILE_CELLS * 2 ** level
  const step = Math.max(1, 2 ** level / perCell)
  const last = Math.min((index + 1) * span, cells ?? Infinity)
  const indices = []
  for (let at = index * span; at < last; at += step) indices.push(at)
  return [...indices, last]
}

export function groundTileRegion(lattice: Lattice, level: number, i: number, j: number): Region {
  const span = TILE_CELLS * 2 ** level
  const { originX, originZ, cellX, cellZ, cellsX, cellsZ } = lattice
  return {
    minX: originX + i * span * cellX,
    minZ: originZ + j * span * cellZ,
    maxX: originX + Math.min((i + 1) * span, cellsX ?? Infinity) * cellX,
    maxZ: originZ + Math.min((j + 1) * span, cellsZ ?? Infinity) * cellZ,
  }
}

/** Vertices in rows, with x and z measured from the tile's corner. */
export interface GroundGrid {
  columns: number
  rows: number
  positions: Float32Array
  normals: Float32Array
}

/**
 * Interpolates one component of the grid's positions or normals over its triangles. X and z count from the tile's
 * corner.
 */
export function onGrid(
  { columns, rows, positions }: GroundGrid,
  values: Float32Array,
  component: number,
  x: number,
  z: number,
): number {
  const column = clamp(Math.floor(x / positions[3]), 0, columns - 2)
  const row = clamp(Math.floor(z / positions[columns * 3 + 2]), 0, rows - 2)
  const near = (row * columns + column) * 3
  const far = near + columns * 3 + 3
  const u = (x - positions[near]) / (positions[far] - positions[near])
  const v = (z - positions[near + 2]) / (positions[far + 2] - positions[near + 2])
  const right = values[near + 3 + component]
  const front = values[far - 3 + component]
  if (u + v <= 1) return values[near + component] * (1 - u - v) + right * u + front * v
  return values[far + component] * (u + v - 1) + right * (1 - v) + front * (1 - u)
}

/** Returns the height at which a tile is drawn. As `morph` goes from 0 to 1, the tile takes on its parent's shape. */
export function drawnHeight(tile: GroundGrid & { coarser: GroundGrid }, morph: number, x: number, z: number): number {
  const own = onGrid(tile, tile.positions, 1, x, z)
  return morph > 0 ? mix(own, onGrid(tile.coarser, tile.coarser.positions, 1, x, z), morph) : own
}
