import type { Region } from '../core/region'
import type { World } from '../core/World'
import type { Box } from './Bounds'
import type { TileData } from './jobs/Job'

export const ALL_QUARTERS = 0b1111

/** What a tile's contents depend on. Equal signatures mean equal contents. */
export interface Signature {
  /** What decides the tile's heights, by which its children are chosen. Sculpting, being local, is in `quarters`. */
  shape: string
  quarters: string[]
}

export interface Built<Data> {
  data: Data
  signature: Signature
  bytes: number
}

/** One square of a quadtree, whether or not it has been built. */
export class Tile<Data extends TileData = TileData> implements Box {
  readonly children: (Tile<Data> | undefined)[] = [undefined, undefined, undefined, undefined]
  /** What can be drawn. */
  resident: Built<Data> | undefined
  /** Built, and waiting for its turn to be uploaded. */
  arrived: Built<Data> | undefined
  isBuilding = false
  /** The world in which its last build failed. It is tried again only in another, since it would fail the same way. */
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
  /** How many times the world has changed since it was last sent to be built. */
  changesMissed = 0
  /** Lower is built sooner. */
  priority = 0

  /** The world for which the fields below were worked out. */
  inspectedIn: World | undefined
  /** The signature that a build in that world would have. */
  wanted: Signature | undefined
  /** Nothing can be in it, so it is neither built nor split. */
  isEmpty = false
  /** It has edges that gain from splitting, even where its shape does not. */
  isDetailed = false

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
