import { Vector3 } from 'three'
import { StorageArray } from '../../../../backends/webgpu/compute/StorageArray'
import { BLOCKS, quarterOf } from '../../../../streaming/jobs/blocks'
import { Row } from '../../../../streaming/jobs/buildInstances'
import { PAGE_SIZE, type PagedTile } from './PagedTile'

/** A plant's row on the GPU has one more number: its quarter of the tile, plus `FOLLOWS_GROUND` if it has a slope. */
const ROW_FLOATS = Row.length + 1
const FOLLOWS_GROUND = 4

const root = new Vector3()

/**
 * The rows of the tiles that one camera has seen lately, in pages of one size, so that no gaps are left between them.
 * A tile is uploaded when it is first used and when it has been snapped to the ground, and stays until its room is needed.
 */
export class PagePool {
  readonly rows = new StorageArray('vec4', PAGE_SIZE * ROW_FLOATS)
  /** Its first `usedCount` entries are the tiles of this turn. */
  readonly used: (PagedTile | undefined)[] = []
  usedCount = 0
  private turn = 0
  private readonly held: PagedTile[] = []
  private readonly freePages: number[] = []
  private pageCount = 0
  private missingPages = 0

  begin(): void {
    this.turn++
    this.used.fill(undefined)
    this.usedCount = this.missingPages = 0
  }

  use(tile: PagedTile): void {
    tile.usedIn = this.turn
    this.used[this.usedCount++] = tile
    if (!tile.isInPool) this.missingPages += tile.pages.length
  }

  /** Brings the pages of this turn's tiles up to date. */
  finish(): void {
    if (this.missingPages > this.freePages.length) this.makeRoom()
    for (let index = 0; index < this.usedCount; index++) {
      const tile = this.used[index]!
      if (!tile.isInPool) this.allocate(tile)
      if (tile.snapRevision !== tile.instances.snapRevision) this.write(tile)
    }
  }

  private makeRoom(): void {
    const { held, freePages, rows } = this
    let kept = 0
    for (let index = 0; index < held.length; index++) {
      const tile = held[index]
      tile.isInPool = tile.usedIn === this.turn
      if (tile.isInPool) held[kept++] = tile
      else for (let at = tile.pages.length - 1; at >= 0; at--) freePages.push(tile.pages[at])
    }
    held.length = kept
    rows.reserve(this.pageCount + this.missingPages - freePages.length)
    for (let page = rows.attribute.count - 1; page >= this.pageCount; page--) freePages.push(page)
    this.pageCount = rows.attribute.count
  }

  private allocate(tile: PagedTile): void {
    for (let at = 0; at < tile.pages.length; at++) tile.pages[at] = this.freePages.pop()!
    tile.isInPool = true
    tile.snapRevision = -1
    this.held.push(tile)
  }

  private write(tile: PagedTile): void {
    const { instances, pages } = tile
    const { rows, starts } = instances.data
    const { array } = this.rows
    for (let block = 0; block < BLOCKS; block++) {
      for (let plant = starts[block]; plant < starts[block + 1]; plant++) {
        const from = plant * Row.length
        const to = (pages[Math.floor(plant / PAGE_SIZE)] * PAGE_SIZE + (plant % PAGE_SIZE)) * ROW_FLOATS
        for (let at = 0; at < Row.length; at++) array[to + at] = rows[from + at]
        array[to + Row.y] = instances.getRoot(plant, root).y
        // A shader cannot rely on NaN, which marks a wall or a ceiling.
        const follows = !Number.isNaN(rows[from + Row.slope])
        if (!follows) array[to + Row.slope] = array[to + Row.slope + 1] = 0
        array[to + Row.length] = quarterOf(block) + (follows ? FOLLOWS_GROUND : 0)
      }
    }
    for (let at = 0; at < pages.length; at++) this.rows.upload(pages[at], 1)
    tile.snapRevision = instances.snapRevision
  }
}
