import type { TileOptions } from '../description/groundTypes'
import type { Lattice } from '../plan/GroundPlan'

export const EARTH_RADIUS = 6_378_137
export const DEFAULT_MAX_ZOOM = 15

export interface PixelLattice {
  lattice: Lattice
  /** The column and row, counted over the whole map at the finest zoom, of the vertex 0, 0. */
  pixelX: number
  pixelY: number
}

/** JavaScript engines differ in the last bits of cosines and logarithms. Rounding makes them place the same plants. */
const rounded = (value: number) => Math.round(value * 2 ** 16) / 2 ** 16

/** Puts a vertex on the middle of each pixel of the finest Web Mercator tiles, in metres that are true at the origin. */
export function pixelLattice({ origin, maxZoom = DEFAULT_MAX_ZOOM }: TileOptions, tileSize: number): PixelLattice {
  const latitude = (origin[1] * Math.PI) / 180
  const pixels = tileSize * 2 ** maxZoom
  const cell = rounded(2 * Math.PI * EARTH_RADIUS * Math.cos(latitude)) / pixels
  const x = rounded((origin[0] / 360 + 0.5) * pixels - 0.5)
  const y = rounded((0.5 - Math.asinh(Math.tan(latitude)) / (2 * Math.PI)) * pixels - 0.5)
  const [pixelX, pixelY] = [Math.floor(x), Math.floor(y)]
  const [originX, originZ] = [(pixelX - x) * cell, (pixelY - y) * cell]
  return { lattice: { originX, originZ, cellX: cell, cellZ: cell, cellsX: null, cellsZ: null }, pixelX, pixelY }
}
