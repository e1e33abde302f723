import { Uniform, type Texture } from 'three'
import { POOL_ROW, type Backend, type InstancePool } from '../../../engine/Backend'
import type { TreeTileData } from '../../../streaming/jobs/buildTrees'
import { TREE_WORDS } from '../../../streaming/jobs/treeRecord'
import type { Tile } from '../../../streaming/Tile'
import { TreeAllocation } from './TreeAllocation'

const GROWTH = 1.15
/** A pool with no more rows than this is not worth shrinking, however empty it is. */
const SMALL = 32

/** The resident trees of one plant, in one texture, so that any number of tiles share a draw. */
export class TreePool {
  readonly texture = new Uniform<Texture | null>(null)
  readonly allocations = new Map<Tile<TreeTileData>, TreeAllocation>()
  /** The allocations, sorted by their first tree. */
  private order: TreeAllocation[] = []
  private rows = 0
  private pool: InstancePool | undefined

  constructor(private readonly backend: Backend) {}

  get bytes(): number {
    return this.rows * POOL_ROW * TREE_WORDS * 4
  }

  sync(resident: ReadonlySet<Tile<TreeTileData>>): void {
    const isCurrent = ({ tile, data }: TreeAllocation) => resident.has(tile) && tile.resident!.data === data
    for (const allocation of this.order) if (!isCurrent(allocation)) this.allocations.delete(allocation.tile)
    this.order = this.order.filter(isCurrent)
    let stored = 0
    for (const tile of resident) stored += tile.resident!.data.count
    if (this.rows > SMALL && stored < 0.3 * this.rows * POOL_ROW) this.dispose()
    this.reserve(stored)
    for (const tile of resident) if (!this.allocations.has(tile) && tile.resident!.data.count > 0) this.add(tile)
  }

  dispose(): void {
    this.pool?.dispose()
    this.pool = undefined
    this.texture.value = null
    this.rows = 0
    this.order = []
    this.allocations.clear()
  }

  /** Puts the tile into the first gap that is large enough. */
  private add(tile: Tile<TreeTileData>): void {
    const { order } = this
    const { count } = tile.resident!.data
    let first = 0
    let place = 0
    for (; place < order.length && order[place].first - first < count; place++)
      first = order[place].first + order[place].data.count
    this.reserve(first + count)
    order.splice(place, 0, new TreeAllocation(tile, first, this.pool!))
    this.allocations.set(tile, order[place])
  }

  private reserve(trees: number): void {
    if (trees <= this.rows * POOL_ROW) return
    const { maxTextureSize } = this.backend
    if (trees > maxTextureSize * POOL_ROW)
      throw new Error(`Sward: ${trees} trees do not fit this GPU's textures. Lower their fadeDistance, or quality.`)
    this.rows = Math.min(Math.ceil((trees * GROWTH) / POOL_ROW), maxTextureSize)
    this.pool?.grow(this.rows)
    this.texture.value = (this.pool ??= this.backend.createPool(TREE_WORDS, this.rows)).texture
  }
}
