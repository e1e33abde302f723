import type { Bounds } from '../../../../streaming/Bounds'
import { BLOCKS, quarterOf } from '../../../../streaming/jobs/blocks'
import { Row } from '../../../../streaming/jobs/buildInstances'
import type { InstanceTile } from '../../InstanceTile'

/** The plants in one page of a `PagePool`. */
export const PAGE_SIZE = 32
/** A quarter's plants are counted in this many bands of their order. */
export const BANDS = 16

/** The four blocks of each quarter of a tile. */
export const QUARTER_BLOCKS = [0, 1, 2, 3].map((quarter) =>
  Array.from({ length: BLOCKS }, (_, block) => block).filter((block) => quarterOf(block) === quarter),
)

/** A tile's pages in a pool, and a summary of each quarter, from which to tell what it may add to a view. */
export class PagedTile {
  /** The pool's pages, if `isInPool`. */
  readonly pages: Uint32Array
  isInPool = false
  /** The tile's `snapRevision` when its pages were written. */
  snapRevision = -1
  /** The last `PagePool.turn` that used it. */
  usedIn = -1
  /** For each quarter and band, the plants in that band and in those before it. */
  readonly counts = new Uint32Array(4 * BANDS)
  /** For each quarter, a bit for each variant that it has. Variants that are 32 apart share one. */
  readonly variants = new Int32Array(4)
  /** The scale of each quarter's smallest and largest plant. */
  readonly smallest = new Float32Array(4).fill(Infinity)
  readonly largest = new Float32Array(4)
  readonly bandsPerOrder: number

  constructor(
    readonly instances: InstanceTile,
    variantCount: number,
  ) {
    const { rows, starts, count, limit } = instances.data
    const { counts, smallest, largest } = this
    this.pages = new Uint32Array(Math.ceil(count / PAGE_SIZE))
    this.bandsPerOrder = limit > 0 ? BANDS / limit : 0
    for (let block = 0; block < BLOCKS; block++) {
      const quarter = quarterOf(block)
      for (let at = starts[block] * Row.length; at < starts[block + 1] * Row.length; at += Row.length) {
        counts[quarter * BANDS + Math.min(Math.floor(rows[at + Row.order] * this.bandsPerOrder), BANDS - 1)]++
        this.variants[quarter] |= 1 << (rows[at + Row.variant] % variantCount)
        smallest[quarter] = Math.min(smallest[quarter], rows[at + Row.scale])
        largest[quarter] = Math.max(largest[quarter], rows[at + Row.scale])
      }
    }
    for (let at = 0; at < counts.length; at++) if (at % BANDS > 0) counts[at] += counts[at - 1]
  }

  /** Sets `target` to the bounds of a quarter's roots. Returns false if it has none, or if a finer tile draws it. */
  getQuarterBounds(quarter: number, target: Bounds): boolean {
    const { tile, spans } = this.instances
    if (!(tile.quarters & (1 << quarter)) || this.variants[quarter] === 0) return false
    const side = (tile.region.maxX - tile.region.minX) / 2
    target.minX = tile.region.minX + (quarter & 1) * side
    target.minZ = tile.region.minZ + (quarter >> 1) * side
    target.maxX = target.minX + side
    target.maxZ = target.minZ + side
    target.low = Infinity
    target.high = -Infinity
    for (let at = 0; at < 4; at++) {
      const block = QUARTER_BLOCKS[quarter][at]
      target.low = Math.min(target.low, spans[2 * block])
      target.high = Math.max(target.high, spans[2 * block + 1])
    }
    return true
  }
}
