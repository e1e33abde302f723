import { Vector3 } from 'three'
import type { InstancePool } from '../../engine/Backend'
import type { Bounds } from '../../streaming/Bounds'
import type { DrawnGround } from '../../streaming/DrawnGround'
import { GroundSnappedTile } from '../../streaming/GroundSnappedTile'
import { BLADE_WORDS, heightCode, HEIGHT_STEPS, PLACE_STEPS } from '../../streaming/jobs/bladeRecord'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import type { Tile } from '../../streaming/Tile'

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

  /** Sets `target` to a blade's root as it was built. `box` is the bounds of its block. */
  getRoot(blade: number, block: number, box: Bounds, target: Vector3): Vector3 {
    const { records, spans } = this.data
    const place = records[blade * BLADE_WORDS]
    const step = (box.maxX - box.minX) / PLACE_STEPS
    const rise = (spans[block * 2 + 1] - spans[block * 2]) / HEIGHT_STEPS
    target.x = box.minX + ((place & (PLACE_STEPS - 1)) + 0.5) * step
    target.z = box.minZ + (((place >>> 11) & (PLACE_STEPS - 1)) + 0.5) * step
    target.y = spans[block * 2] + (records[blade * BLADE_WORDS + 1] & HEIGHT_STEPS) * rise
    return target
  }

  protected snapBlock(block: number, box: Bounds, ground: DrawnGround | undefined): void {
    const start = this.data.starts[block]
    const count = this.data.starts[block + 1] - start
    if (heights.length < count) heights = new Float64Array(2 * count)
    let low = Infinity
    let high = -Infinity
    for (let index = 0; index < count; index++) {
      this.getRoot(start + index, block, box, root)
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
