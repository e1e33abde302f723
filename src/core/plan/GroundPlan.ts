import type { TileAddress } from '../raster'
import type { Region } from '../region'
import type { AssetId } from './Plan'

/** The grid of a heightfield's finest vertices. `cellsX` and `cellsZ` are null if the ground is endless. */
export interface Lattice {
  originX: number
  originZ: number
  cellX: number
  cellZ: number
  cellsX: number | null
  cellsZ: number | null
}

export interface TileSource {
  kind: 'tiles'
  tiles: (TileAddress & { asset: AssetId })[]
  tileSize: number
  maxZoom: number
  /** The column and row, counted over the whole map at `maxZoom`, of the vertex 0, 0. */
  pixelX: number
  pixelY: number
  /** The altitude, in metres, that lies at y = 0. */
  datum: number
}

export type HeightSource =
  | TileSource
  | { kind: 'flat'; height: number }
  | { kind: 'hills' | 'mountains'; height: number; scale: number }
  | { kind: 'function'; asset: AssetId }
  | { kind: 'samples'; asset: AssetId; full: number; offset: number; scale: number }

export interface HeightfieldPlan {
  kind: 'heightfield'
  lattice: Lattice
  bounds: Region | null
  source: HeightSource
}

export type GroundPlan = HeightfieldPlan | { kind: 'surface'; asset: AssetId }
