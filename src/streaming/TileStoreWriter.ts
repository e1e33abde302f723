import type { TileData } from './jobs/Job'
import type { PatchTile, TileStore } from './store'
import type { Tile } from './Tile'
import type { TileTree } from './TileTree'

export interface TileSource {
  readonly trees: readonly TileTree[]
  readonly pending: number
  readonly tilesBuilt: number
}

function revisionOf({ trees }: TileSource): number {
  let revision = 0
  for (let at = 0; at < trees.length; at++) revision += trees[at].drawnRevision + trees[at].residentRevision
  return revision
}

/** Copies the trees' resident tiles into the store that components read. An unchanged tile keeps the same object. */
export class TileStoreWriter {
  /** Keyed weakly by a tile's data, so that an entry is freed with its tile. */
  private readonly described = new WeakMap<TileData, PatchTile>()
  /** Reused, so that nothing is allocated unless the list has changed. */
  private readonly tiles: PatchTile[] = []
  private trees: readonly TileTree[] = []
  private revision = 0
  private isScheduled = false
  private isDisposed = false

  constructor(
    private readonly store: TileStore,
    private readonly source: TileSource,
  ) {}

  /** Call after tiles have been selected. It schedules an update of the store if anything has changed. */
  schedule(): void {
    const { source } = this
    if (this.isScheduled || (source.trees === this.trees && revisionOf(source) === this.revision && this.hasCounts()))
      return
    this.isScheduled = true
    // Wait until the frame callback has returned, since subscribers set React state.
    queueMicrotask(this.publish)
  }

  dispose(): void {
    this.isDisposed = true
    this.store.setState({ tiles: [], pending: 0, tilesBuilt: 0 })
  }

  private hasCounts(): boolean {
    const { pending, tilesBuilt } = this.store.getState()
    return pending === this.source.pending && tilesBuilt === this.source.tilesBuilt
  }

  private readonly publish = () => {
    this.isScheduled = false
    if (this.isDisposed) return
    const { source, tiles } = this
    const published = this.store.getState().tiles
    this.trees = source.trees
    this.revision = revisionOf(source)
    let count = 0
    let isSame = true
    for (const tree of source.trees) {
      if (!tree.isPublished) continue
      for (const tile of tree.resident) {
        tiles[count] = this.describe(tree, tile)
        isSame &&= tiles[count] === published[count]
        count++
      }
    }
    tiles.length = count
    isSame &&= count === published.length
    if (isSame && this.hasCounts()) return
    const { pending, tilesBuilt } = source
    this.store.setState({ tiles: isSame ? published : tiles.slice(), pending, tilesBuilt })
  }

  private describe(tree: TileTree, tile: Tile): PatchTile {
    const { level, region } = tile
    const { data } = tile.resident!
    const isDrawn = tree.draws(tile)
    const known = this.described.get(data)
    if (known?.isDrawn === isDrawn) return known
    const key = known?.key ?? `${tree.id}/${level}/${tile.i}/${tile.j}`
    const described = { key, plant: tree.name, level, region, isDrawn, data }
    this.described.set(data, described)
    return described
  }
}
