import { Bounds } from './Bounds'
import { FINEST_GROUND, type DrawnGround } from './DrawnGround'
import { BLOCKS, BLOCKS_ACROSS, quarterOf, type BlockTile } from './jobs/blocks'
import type { Tile } from './Tile'

const box = new Bounds()

/** One build of a plant tile, with its roots on the ground as it is drawn. */
export abstract class GroundSnappedTile<Data extends BlockTile> {
  readonly data: Data
  /** The lowest and highest root in each block. */
  readonly spans: Float64Array
  /** Counts changes of `spans`. */
  snapRevision = 0
  /** For each block, the `keyUnder` of the ground that its roots were last snapped to. */
  private readonly groundKeys = new Int32Array(BLOCKS).fill(FINEST_GROUND)
  private groundRevision = -1
  private quarters = 0

  constructor(readonly tile: Tile<Data>) {
    this.data = tile.resident!.data
    this.spans = this.data.spans.slice()
  }

  /** Moves a block's roots and sets its span. Without a ground, they go back to where they were built. */
  protected abstract snapBlock(block: number, box: Bounds, ground: DrawnGround | undefined): void

  /** Snaps the blocks that are drawn, where the ground has changed under them. */
  snapTo(ground: DrawnGround): void {
    if (this.groundRevision === ground.revision && this.quarters === this.tile.quarters) return
    this.groundRevision = ground.revision
    this.quarters = this.tile.quarters
    ground.narrowTo(box.setFromBox(this.tile))
    for (let block = 0; block < BLOCKS; block++) {
      if (!this.getBlockBounds(block, box)) continue
      const groundKey = ground.keyUnder(box)
      if (groundKey === this.groundKeys[block]) continue
      this.groundKeys[block] = groundKey
      this.snapRevision++
      this.snapBlock(block, box, groundKey === FINEST_GROUND ? undefined : ground)
    }
  }

  /** Sets `target` to the bounds of all the tile's roots. */
  getBounds(target: Bounds): Bounds {
    const { spans } = this
    target.setFromBox(this.tile)
    target.low = Infinity
    target.high = -Infinity
    for (let at = 0; at < spans.length; at += 2) {
      target.low = Math.min(target.low, spans[at])
      target.high = Math.max(target.high, spans[at + 1])
    }
    return target
  }

  /**
   * Sets `target` to the bounds of a block's roots. Returns false if it has none, or if a finer tile draws that place.
   */
  getBlockBounds(block: number, target: Bounds): boolean {
    const { region, quarters } = this.tile
    const { starts } = this.data
    if (starts[block] === starts[block + 1] || !(quarters & (1 << quarterOf(block)))) return false
    const side = (region.maxX - region.minX) / BLOCKS_ACROSS
    target.minX = region.minX + (block % BLOCKS_ACROSS) * side
    target.minZ = region.minZ + Math.floor(block / BLOCKS_ACROSS) * side
    target.maxX = target.minX + side
    target.maxZ = target.minZ + side
    target.low = this.spans[block * 2]
    target.high = this.spans[block * 2 + 1]
    return true
  }
}
