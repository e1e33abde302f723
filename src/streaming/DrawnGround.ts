import { hash1 } from '../core/hash'
import type { Region } from '../core/region'
import type { Gauge } from './Gauge'
import type { GroundTile } from './jobs/buildGround'
import { onGrid } from './jobs/groundGrid'
import type { Tile } from './Tile'

/** `keyUnder` gives this where the drawn ground is the finest, on which plants are built. */
export const FINEST_GROUND = 0
/** Larger integers are allocated. */
const ID_MASK = 2 ** 29 - 1

function sharesArea(a: Region, b: Gauge): boolean {
  return a.minX < b.maxX && a.maxX > b.minX && a.minZ < b.maxZ && a.maxZ > b.minZ
}

/** The ground as it is drawn now, coarse tiles and all. Roots are moved onto it whenever it changes under them. */
export class DrawnGround {
  /** Counts changes of the drawn tiles. */
  revision = 0
  private readonly tiles: Tile<GroundTile>[] = []
  private readonly data: GroundTile[] = []
  private readonly ids = new WeakMap<GroundTile, number>()
  private nextId = 1
  /** The first few are the tiles under the box of the last `narrowTo`, as indices. */
  private readonly under: number[] = []
  private underCount = 0

  update(drawn: readonly Tile<GroundTile>[]): void {
    const { tiles, data } = this
    let isSame = drawn.length === data.length
    for (let index = 0; isSame && index < drawn.length; index++) isSame = data[index] === drawn[index].resident!.data
    if (isSame) return
    this.revision++
    tiles.length = data.length = drawn.length
    for (let index = 0; index < drawn.length; index++) {
      tiles[index] = drawn[index]
      data[index] = drawn[index].resident!.data
      if (!this.ids.has(data[index])) this.ids.set(data[index], hash1(0, this.nextId++) & ID_MASK)
    }
  }

  /** Makes the two methods below answer for a box, and for no more. */
  narrowTo(box: Gauge): void {
    this.underCount = 0
    for (let index = 0; index < this.tiles.length; index++)
      if (sharesArea(this.tiles[index].region, box)) this.under[this.underCount++] = index
  }

  /** Stands for the ground that is drawn under a box. */
  keyUnder(box: Gauge): number {
    let key = 0
    let isFinest = true
    for (let place = 0; place < this.underCount; place++) {
      const index = this.under[place]
      if (!sharesArea(this.tiles[index].region, box)) continue
      // A sum, since `drop` changes the order.
      key = (key + this.ids.get(this.data[index])!) & ID_MASK
      if (this.tiles[index].level > 0) isFinest = false
    }
    return isFinest ? FINEST_GROUND : key + 1
  }

  /** Moves the `low` of a gauge on a root to the ground, if any is drawn there. */
  drop(root: Gauge): void {
    const { under } = this
    for (let place = 0; place < this.underCount; place++) {
      const index = under[place]
      const { minX, minZ, maxX, maxZ } = this.tiles[index].region
      if (root.minX < minX || root.minX >= maxX || root.minZ < minZ || root.minZ >= maxZ) continue
      // The next root is most likely on the same tile.
      under[place] = under[0]
      under[0] = index
      root.low = onGrid(this.data[index], this.data[index].positions, 1, root.minX - minX, root.minZ - minZ)
      return
    }
  }
}
