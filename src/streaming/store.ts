import { createStore, type StoreApi } from 'zustand/vanilla'
import type { Region } from '../core/region'
import type { TileData } from './jobs/Job'

/** A tile that is resident, as components see it. */
export interface PatchTile {
  /** Unique among the tiles of a terrain. */
  key: string
  /** The name of its plant; undefined for the ground. */
  plant: string | undefined
  level: number
  region: Region
  /** Whether any of it is selected for drawing. Other tiles are ancestors that are kept as fallbacks, or are cached. */
  isDrawn: boolean
  data: TileData
}

export interface TileState {
  tiles: readonly PatchTile[]
  /** Wanted tiles that are not drawable yet. */
  pending: number
  tilesBuilt: number
}

export type TileStore = StoreApi<TileState>

export function createTileStore(): TileStore {
  return createStore<TileState>(() => ({ tiles: [], pending: 0, tilesBuilt: 0 }))
}
