import { Builders } from './builders/Builders'
import { buffersOf, type TileData } from './jobs/Job'
import { TileStoreWriter } from './TileStoreWriter'
import { sameData } from '../core/sameData'
import type { World } from '../core/World'
import type { TileStore } from './store'
import type { Built, Tile } from './Tile'
import type { TileTree } from './TileTree'
import type { Viewpoint } from './Viewpoint'

/** The bytes of tiles that may be uploaded in one frame. The first tile is always allowed, however large. */
export const UPLOAD_BUDGET = 512 * 1024
/** Bytes of tiles that are kept though no longer wanted, in case the viewer turns back. */
export const SPARE_BYTES = 12 * 1024 * 1024
/** A rough size in memory of one plant that is stored as a plain object. */
const BYTES_PER_LISTED_PLANT = 200

interface Entry {
  tree: TileTree
  tile: Tile
}

function bytesOf(data: TileData): number {
  const bytes = buffersOf(data).reduce((sum, buffer) => sum + buffer.byteLength, 0)
  return 'plants' in data ? data.count * BYTES_PER_LISTED_PLANT : bytes
}

export interface StreamerEvents {
  /** A tile has arrived or the store has changed: a frame is needed. */
  onChange(): void
  /** `owner` names the plant whose tile could not be built. */
  onError(error: unknown, owner?: { plant: string }): void
}

/** Selects, queues, builds, admits and evicts the tiles of all the trees of one terrain. */
export class Streamer {
  readonly builders = new Builders()
  trees: readonly TileTree[] = []
  tilesBuilt = 0
  pending = 0
  private readonly arrivals: Entry[] = []
  private readonly storeWriter: TileStoreWriter
  private seenRevision = -1
  private isDirty = true
  private isDisposed = false

  constructor(
    private readonly store: TileStore,
    private readonly view: Viewpoint,
    private readonly events: StreamerEvents,
  ) {
    this.storeWriter = new TileStoreWriter(store, this)
  }

  get hasArrivals(): boolean {
    return this.arrivals.length > 0
  }

  get residentCount(): number {
    let count = 0
    for (const tree of this.trees) count += tree.resident.size
    return count
  }

  /** Whether every tile that the present view wants is drawable, and the store says so. */
  get isSettled(): boolean {
    if (this.isStale) this.select()
    return this.pending === 0 && this.store.getState().tilesBuilt === this.tilesBuilt
  }

  /** Call after changing the trees or anything in them. */
  invalidate(): void {
    this.isDirty = true
  }

  /** Call once a frame. It does nothing while the viewer stands still and every tile is built. */
  update(): void {
    this.admit()
    if (this.isStale) this.select()
  }

  dispose(): void {
    this.isDisposed = true
    this.builders.dispose()
    this.storeWriter.dispose()
  }

  private get isStale(): boolean {
    return this.isDirty || this.seenRevision !== this.view.revision
  }

  /** Selects again in every tree if the view or the trees have changed, and otherwise only in `changed`. */
  private select(changed?: TileTree): void {
    const { isStale } = this
    this.isDirty = false
    this.seenRevision = this.view.revision
    this.pending = 0
    for (const tree of this.trees) {
      if (isStale || tree === changed) tree.select(this.view)
      this.pending += tree.pending.length
    }
    this.evict()
    this.dispatch()
    this.storeWriter.schedule()
  }

  /**
   * Starts the most urgent pending tiles. They are compared now, not when queued, so that priorities follow the camera.
   */
  private dispatch(): void {
    for (;;) {
      let tree: TileTree | undefined
      let tile: Tile | undefined
      for (const candidateTree of this.trees) {
        for (const candidate of candidateTree.pending) {
          if (candidate.isBuilding || candidate.arrived || (tile && candidate.priority >= tile.priority)) continue
          tree = candidateTree
          tile = candidate
        }
      }
      if (!tree || !tile || !this.start(tree, tile)) return
    }
  }

  private start(tree: TileTree, tile: Tile): boolean {
    const signature = tile.wanted!
    const { world } = tree
    const build = this.builders.tryBuild(world, tree.jobFor(tile))
    if (!build) return false
    tile.isBuilding = true
    tile.changesMissed = 0
    const finish = (applyResult: () => void) => {
      tile.isBuilding = false
      if (this.isDisposed) return
      // If the plant has been removed meanwhile, its tile or its error is discarded.
      if (this.trees.includes(tree)) applyResult()
      // Select now instead of in the next frame, since a tile's children cannot be requested until it is built.
      this.select(tree)
      this.events.onChange()
    }
    build
      .then(
        (data) =>
          finish(() =>
            this.receive({ tree, tile }, { data, signature, bytes: bytesOf(data), low: data.low, high: data.high }),
          ),
        (error) => finish(() => this.fail({ tree, tile }, world, error)),
      )
      .catch((error) => this.events.onError(error))
    return true
  }

  /** Records a failed build. The tile stops being pending, and whatever was drawn in its place stays. */
  private fail({ tree, tile }: Entry, world: World, error: unknown): void {
    tile.failedIn = world
    const plant = (error as { plant?: string } | undefined)?.plant ?? tree.name
    if (plant === undefined) this.events.onError(error)
    // A ground job can outlast the plant whose function it called.
    else if (tree.world.plan.plants.some(({ name }) => name === plant)) this.events.onError(error, { plant })
  }

  private receive(entry: Entry, built: Built<TileData>): void {
    const { tile } = entry
    if (tile.resident && sameData(tile.resident.data, built.data)) {
      tile.resident.signature = built.signature
      return
    }
    tile.arrived = built
    this.arrivals.push(entry)
  }

  /** Makes the most urgent of the built tiles drawable, up to the frame's upload budget. */
  private admit(): void {
    if (this.arrivals.length === 0) return
    this.arrivals.sort(byPriority)
    let bytes = 0
    while (this.arrivals.length > 0 && (bytes === 0 || bytes + this.arrivals[0].tile.arrived!.bytes <= UPLOAD_BUDGET)) {
      const { tree, tile } = this.arrivals.shift()!
      bytes += tile.arrived!.bytes
      tile.resident = tile.arrived
      tile.arrived = undefined
      tree.resident.add(tile)
      tree.residentRevision++
      this.tilesBuilt++
    }
    this.isDirty = true
  }

  /** Drops unwanted tiles that are out of date. If the rest exceed `SPARE_BYTES`, the least recently used go too. */
  private evict(): void {
    let spare = 0
    for (const tree of this.trees) {
      for (const tile of tree.resident) {
        if (tile.wantedAt === tree.selection) continue
        if (tree.isOutdated(tile)) this.drop(tree, tile)
        else spare += tile.resident!.bytes + 1024
      }
    }
    const most = this.view.savesMemory ? SPARE_BYTES / 8 : SPARE_BYTES
    if (spare <= most) return
    const unwanted = this.trees.flatMap((tree) =>
      [...tree.resident].filter((tile) => tile.wantedAt !== tree.selection).map((tile) => ({ tree, tile })),
    )
    unwanted.sort((a, b) => a.tile.wantedAt - a.tree.selection - (b.tile.wantedAt - b.tree.selection))
    for (const { tree, tile } of unwanted) {
      if (spare <= most * 0.75) break
      spare -= tile.resident!.bytes + 1024
      this.drop(tree, tile)
    }
    for (const tree of this.trees) tree.prune()
  }

  private drop(tree: TileTree, tile: Tile): void {
    tile.resident = undefined
    tree.resident.delete(tile)
    tree.residentRevision++
  }
}

function byPriority(a: Entry, b: Entry): number {
  return a.tile.priority - b.tile.priority
}
