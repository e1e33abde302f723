import type { Lattice } from '../../core/plan/Plan'
import type { Region } from '../../core/region'
import { clamp, mix } from '../../core/scalar'
import type { Site } from '../../core/Site'

/**
 * Cells of the lattice along the side of a tile of level 0. Each level up doubles the size. Lower levels have the same
 * vertices as level 0, and only have finer cover maps.
 */
export const TILE_CELLS = 32
export const LOWEST_LEVEL = -5
/** A tile is shaded from a grid of up to this many cells a side. */
export const RELIEF_CELLS = 128

/** Returns the cells of the lattice from one sample to the next, where a tile is cut into `count` parts a side. */
export function strideOf(level: number, count: number): number {
  return Math.max(1, (TILE_CELLS * 2 ** level) / count)
}

/**
 * The lattice indices that cut a tile into `count` parts along one axis. At the ground's edge the last cell may be
 * narrower.
 */
export function tileIndices(level: number, index: number, cells: number | null, count: number): number[] {
  const span = TILE_CELLS * 2 ** level
  const step = strideOf(level, count)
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

/** The corners of the triangle that `findTriangle` last found, as offsets into a grid's arrays, and their weights. */
const found = { a: 0, b: 0, c: 0, weightB: 0.5, weightC: 0.5 }

function findTriangle({ columns, rows, positions }: GroundGrid, x: number, z: number): void {
  const column = clamp(Math.floor(x / positions[3]), 0, columns - 2)
  const row = clamp(Math.floor(z / positions[columns * 3 + 2]), 0, rows - 2)
  const near = (row * columns + column) * 3
  const far = near + columns * 3 + 3
  const u = (x - positions[near]) / (positions[far] - positions[near])
  const v = (z - positions[near + 2]) / (positions[far + 2] - positions[near + 2])
  const isNear = u + v <= 1
  found.a = isNear ? near : far
  found.b = near + 3
  found.c = far - 3
  found.weightB = isNear ? u : 1 - v
  found.weightC = isNear ? v : 1 - u
}

function interpolate(values: Float32Array, axis: number): number {
  const { a, b, c, weightB, weightC } = found
  return values[a + axis] * (1 - weightB - weightC) + values[b + axis] * weightB + values[c + axis] * weightC
}

/** Returns the height of the grid's triangles. X and z count from the tile's corner. */
export function heightOnGrid(grid: GroundGrid, x: number, z: number): number {
  findTriangle(grid, x, z)
  return interpolate(grid.positions, 1)
}

/** Gives a site the height and the normal of the grid's triangles. X and z count from the tile's corner. */
export function placeOnGrid(site: Site, grid: GroundGrid, x: number, z: number): void {
  site.y = heightOnGrid(grid, x, z)
  site.setNormal(interpolate(grid.normals, 0), interpolate(grid.normals, 1), interpolate(grid.normals, 2))
}

/** A blend between a tile's own shape, at a `share` of 0, and its parent's, at 1. Each step is a new object. */
export interface Morph {
  readonly from: GroundGrid
  readonly to: GroundGrid
  readonly share: number
}

/** Returns the height at which a tile is drawn. */
export function drawnHeight(tile: GroundGrid, morph: Morph | undefined, x: number, z: number): number {
  const own = heightOnGrid(tile, x, z)
  return morph ? mix(own, heightOnGrid(morph.to, x, z), morph.share) : own
}
