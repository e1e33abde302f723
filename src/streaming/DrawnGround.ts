import { hash1 } from '../core/hash'
import { contains, type Region } from '../core/region'
import type { GroundTile } from './jobs/buildGround'
import { onGrid } from './jobs/groundGrid'
import type { Tile } from './Tile'

/** `keyUnder` gives this where the drawn ground is the finest, on which plants are built. */
export const FINEST_GROUND = 0

/** The ground as it is drawn now, coarse tiles and all. Roots are moved onto it whenever it changes under them. */
export class DrawnGround {
  /** Counts changes of the drawn tiles. */
  revision = 0
  private readonly tiles: Tile<GroundTile>[] = []
  private readonly data: GroundTile[] = []
  private readonly ids = new WeakMap<GroundTile, number>()
  private nextId = 1
  /** The tiles under the region of the last `keyUnder`, as indices. */
  private readonly under: number[] = []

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
      if (!this.ids.has(data[index])) this.ids.set(data[index], this.nextId++)
    }
  }

  /** Stands for the ground that is drawn under a region, and prepares `heightAt` for that region. */
  keyUnder(region: Region): number {
    let key = 0
    let isFinest = true
    this.under.length = 0
    for (let index = 0; index < this.tiles.length; index++) {
      const { minX, minZ, maxX, maxZ } = this.tiles[index].region
      if (minX >= region.maxX || maxX <= region.minX || minZ >= region.maxZ || maxZ <= region.minZ) continue
      this.under.push(index)
      key = hash1(key, this.ids.get(this.data[index])!)
      if (this.tiles[index].level > 0) isFinest = false
    }
    return isFinest ? FINEST_GROUND : key | 1
  }

  /** `fallback` where no ground is drawn. */
  heightAt(x: number, z: number, fallback: number): number {
    const { under } = this
    for (let place = 0; place < under.length; place++) {
      const index = under[place]
      const { region } = this.tiles[index]
      if (!contains(region, x, z)) continue
      // The next root is most likely on the same tile.
      under[place] = under[0]
      under[0] = index
      return onGrid(this.data[index], this.data[index].positions, 1, x - region.minX, z - region.minZ)
    }
    return fallback
  }
}
