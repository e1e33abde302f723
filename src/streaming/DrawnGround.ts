import { hash1 } from '../core/hash'
import type { Region } from '../core/region'
import type { Position } from './Bounds'
import type { GroundTile } from './jobs/buildGround'
import { drawnHeight, type Morph } from './jobs/groundGrid'
import type { Tile } from './Tile'

/** `keyUnder` returns this where the ground is drawn at its finest level. Plants are built on that level already. */
export const FINEST_GROUND = 0
/** Keeps ids small enough for V8 to hold without allocating. */
const ID_MASK = 2 ** 29 - 1

function sharesArea(a: Region, b: Region): boolean {
  return a.minX < b.maxX && a.maxX > b.minX && a.minZ < b.maxZ && a.maxZ > b.minZ
}

/**
 * The ground as it is drawn now, including its coarse tiles. Plants are moved onto it whenever it changes under them.
 */
export class DrawnGround {
  /** Counts changes of the drawn tiles. */
  revision = 0
  private readonly tiles: Tile<GroundTile>[] = []
  private readonly data: GroundTile[] = []
  private readonly morphs: (Morph | undefined)[] = []
  private readonly ids = new WeakMap<GroundTile, number>()
  private nextId = 1
  /** Its first `underCount` entries are the indices of the tiles that the last `narrowTo` found. */
  private readonly under: number[] = []
  private underCount = 0

  update(drawn: readonly Tile<GroundTile>[]): void {
    const { tiles, data, morphs } = this
    let isSame = drawn.length === data.length
    for (let index = 0; isSame && index < drawn.length; index++)
      isSame = data[index] === drawn[index].resident!.data && morphs[index] === drawn[index].morph
    if (isSame) return
    this.revision++
    tiles.length = data.length = morphs.length = drawn.length
    for (let index = 0; index < drawn.length; index++) {
      tiles[index] = drawn[index]
      data[index] = drawn[index].resident!.data
      morphs[index] = drawn[index].morph
      if (!this.ids.has(data[index])) this.ids.set(data[index], hash1(0, this.nextId++) & ID_MASK)
    }
  }

  /** Finds the tiles under a box. `keyUnder` and `snap` then search those alone. */
  narrowTo(box: Region): void {
    this.underCount = 0
    for (let index = 0; index < this.tiles.length; index++)
      if (sharesArea(this.tiles[index].region, box)) this.under[this.underCount++] = index
  }

  /** Returns a number that changes whenever the ground that is drawn under a box does. */
  keyUnder(box: Region): number {
    let key = 0
    let isFinest = true
    for (let place = 0; place < this.underCount; place++) {
      const index = this.under[place]
      if (!sharesArea(this.tiles[index].region, box)) continue
      // The key is a sum, so that it does not change when `snap` reorders the tiles.
      key = (key + this.ids.get(this.data[index])! + Math.ceil((this.morphs[index]?.share ?? 0) * 4096)) & ID_MASK
      if (this.tiles[index].level > 0 || this.morphs[index]) isFinest = false
    }
    return isFinest ? FINEST_GROUND : key + 1
  }

  /** Moves a point up or down onto the ground, if any is drawn there. */
  snap(root: Position): void {
    const { under } = this
    for (let place = 0; place < this.underCount; place++) {
      const index = under[place]
      const { minX, minZ, maxX, maxZ } = this.tiles[index].region
      if (root.x < minX || root.x >= maxX || root.z < minZ || root.z >= maxZ) continue
      // Move this tile to the front, since the next root is most likely on it too.
      under[place] = under[0]
      under[0] = index
      root.y = drawnHeight(this.data[index], this.morphs[index], root.x - minX, root.z - minZ)
      return
    }
  }
}
