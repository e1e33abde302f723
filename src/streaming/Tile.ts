import { cellOf, type Region } from '../core/region'
import type { World } from '../core/World'
import type { Box } from './Bounds'
import type { Morph } from './jobs/groundGrid'
import type { TileData } from './jobs/Job'

export const ALL_QUARTERS = 0b1111

/** Returns the regions of a tile's four quarters, in the order of its children. */
export function quartersOf(region: Region): Region[] {
  return [0, 1, 2, 3].map((quarter) => cellOf(region, 2, quarter & 1, quarter >> 1))
}

/** What a tile's contents depend on. Equal signatures mean equal contents. */
export interface Signature {
  /**
   * Covers what decides the tile's heights, which its children are selected by. Sculpting is local, so it is in
   * `quarters`.
   */
  shape: string
  quarters: string[]
}

export interface Built<Data> {
  data: Data
  signature: Signature
  bytes: number
  /** Copies of `data.low` and `data.high`. V8 allocates when it reads a float from objects of many different shapes. */
  low: number
  high: number
}

/** One square of a quadtree, whether or not it has been built. */
export class Tile<Data extends TileData = TileData> implements Box {
  readonly children: (Tile<Data> | undefined)[] = [undefined, undefined, undefined, undefined]
  /** The build that has been uploaded and can be drawn. */
  resident: Built<Data> | undefined
  /** A finished build that is waiting for its turn to be uploaded. */
  arrived: Built<Data> | undefined
  isBuilding = false
  /** The world in which its last build failed. It is not retried until the world changes, since it would fail again. */
  failedIn: World | undefined
  /** The quarters that the tile draws itself, as bits; its children draw the others. */
  quarters = 0
  /** The numbers of the selections that last wanted it and last drew it, and the quarters that it drew then. */
  wantedAt = 0
  drawnAt = -1
  drawnQuarters = 0
  /** The heights that it lies between, as far as they are known. */
  low = -Infinity
  high = Infinity
  /** For the ground: set while the tile is drawn partly in its parent's shape. */
  morph: Morph | undefined
  /** How many times the world has changed since it was last sent to be built. */
  changesMissed = 0
  /** Tiles with a lower number are built sooner. */
  priority = 0

  /** The world for which the fields below were worked out. */
  inspectedIn: World | undefined
  /** The signature that a build in that world would have. */
  wanted: Signature | undefined
  /** Whether nothing can be in it. An empty tile is neither built nor split. */
  isEmpty = false
  /** Whether it has edges of layers that splitting would sharpen, even if the ground is flat. */
  isDetailed = false
  /** Whether a road crosses it that its cover map would lose. */
  blursRoad = false

  constructor(
    readonly level: number,
    readonly i: number,
    readonly j: number,
    readonly region: Region,
  ) {}

  get latest(): Built<Data> | undefined {
    return this.arrived ?? this.resident
  }

  /** The quarters in which a build differs from what is wanted now, as bits. */
  staleQuarters({ signature }: Built<Data>): number {
    const wanted = this.wanted!
    if (signature === wanted) return 0
    if (signature.shape !== wanted.shape) return ALL_QUARTERS
    let stale = 0
    for (let quarter = 0; quarter < 4; quarter++)
      if (signature.quarters[quarter] !== wanted.quarters[quarter]) stale |= 1 << quarter
    return stale
  }
}
