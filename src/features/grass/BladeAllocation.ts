import { Vector3 } from 'three'
import type { InstancePool } from '../../engine/Backend'
import type { Bounds } from '../../streaming/Bounds'
import type { DrawnGround } from '../../streaming/DrawnGround'
import { GroundSnappedTile } from '../../streaming/GroundSnappedTile'
import { heightCode, HEIGHT_STEPS } from '../../streaming/jobs/bladeRecord'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import type { Tile } from '../../streaming/Tile'
import { decodeRoot } from '../../streaming/jobs/decodeBlade'

const root = new Vector3()
let heights = new Float64Array(1024)

/** One tile's blades in the pool. */
export class BladeAllocation extends GroundSnappedTile<BladeTile> {
  /** The blades whose heights have changed since the last upload. */
  private movedFrom = 0
  private movedTo = 0

  constructor(
    tile: Tile<BladeTile>,
    readonly first: number,
    private readonly stances: InstancePool,
  ) {
    super(tile)
  }

  override snapTo(ground: DrawnGround): void {
    super.snapTo(ground)
    this.stances.upload(this.movedFrom, this.movedTo - this.movedFrom)
    this.movedFrom = this.movedTo = 0
  }

  protected snapBlock(block: number, box: Bounds, ground: DrawnGround | undefined): void {
    const start = this.data.starts[block]
    const count = this.data.starts[block + 1] - start
    if (heights.length < count) heights = new Float64Array(2 * count)
    let low = Infinity
    let high = -Infinity
    for (let index = 0; index < count; index++) {
      decodeRoot(this.data, start + index, block, box, root)
      ground?.snap(root)
      heights[index] = root.y
      low = Math.min(low, root.y)
      high = Math.max(high, root.y)
    }
    this.spans[block * 2] = low
    this.spans[block * 2 + 1] = high
    const { words } = this.stances
    for (let index = 0, at = this.first + start; index < count; index++, at++) {
      const code = heightCode(heights[index], low, high)
      if (code === (words[at] & HEIGHT_STEPS)) continue
      words[at] = (words[at] & ~HEIGHT_STEPS) | code
      if (this.movedTo === 0) this.movedFrom = at
      this.movedTo = at + 1
    }
  }
}
