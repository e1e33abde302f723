import { EVERYWHERE, gridCell, type Region } from '../core/region'
import type { World } from '../core/World'
import { Bounds } from './Bounds'
import type { Job, TileData } from './jobs/Job'
import { LodMetrics } from './LodMetrics'
import { ALL_QUARTERS, Tile, type Built, type Signature } from './Tile'
import type { Viewpoint } from './Viewpoint'

/** A tile out of view is built after those in view that are this many times as far. */
const OUT_OF_VIEW_DELAY = 4

/**
 * A tile in view that has no coarser one to stand in for it comes before all others, once the first load is over. A fast
 * viewer asks for fine tiles without end, and those would keep it waiting.
 */
const HOLE_DELAY = 1e-5

let treesMade = 0

/**
 * A quadtree of tiles. Every tile on the way to the wanted detail is kept, so that a coarser one can always stand in
 * for a finer one that is not there yet.
 */
export abstract class TileTree<Data extends TileData = TileData> {
  readonly id = treesMade++
  /** The plant's name. The ground's tree has none. */
  readonly name?: string
  /** Whether `useTiles` lists its tiles. */
  readonly isPublished: boolean = true
  /** The tiles to draw, all round the viewer. Together their `quarters` cover each spot once. */
  readonly drawn: Tile<Data>[] = []
  /** The tiles that have data to draw, wanted or not. */
  readonly resident = new Set<Tile<Data>>()
  /** The wanted tiles that are missing or out of date, those being built or uploaded included. */
  readonly pending: Tile<Data>[] = []
  /** Counts changes of `resident` and of their data. */
  residentRevision = 0
  /** Counts changes of `resident`, of `drawn` and of the quarters of the tiles in it. */
  drawnRevision = 0
  /** Counts the calls of `select`. */
  selection = 0
  /** Whether the wanted range is drawn with no hole. */
  isComplete = false
  protected readonly bounds = new Bounds()
  protected readonly metrics = new LodMetrics()
  /** Tiles above this level are too large to be worth building, and only lead to their children. */
  protected topLevel = 0
  /** Metres around the viewer that may hold wanted tiles. */
  protected radius = 0
  private wasComplete = false
  private roots: Tile<Data>[] = []
  /**
   * `drawn` and `pending` are overwritten and then cut to these lengths. Emptying them would make V8 allocate again.
   */
  private drawnCount = 0
  private pendingCount = 0
  private seenDrawnCount = 0
  private seenResidentRevision = 0

  constructor(public world: World) {}

  /** The level of the tiles that have no parent. */
  protected abstract readonly rootLevel: number
  /** The corner and the size of the root tile whose `i` and `j` are 0. */
  protected abstract readonly rootCell: { minX: number; minZ: number; sizeX: number; sizeZ: number }
  /** Whether a tile is replaced only by all its children at once. */
  protected abstract readonly splitsWhole: boolean
  /** Sets `topLevel` and `radius`, before a selection. */
  protected abstract beginSelection(view: Viewpoint): void
  protected abstract wantsChild(parent: Tile<Data>, child: Tile<Data>, view: Viewpoint): boolean
  /** Sets the tile's `isEmpty` and, for the ground, its `isDetailed` and `blursRoad`. */
  protected abstract inspect(tile: Tile<Data>): void
  protected abstract signatureOf(tile: Tile<Data>): Signature
  abstract jobFor(tile: Tile<Data>): Job

  /** Whether a build that is otherwise up to date holds too many plants or, if it is to be drawn, too few. */
  protected hasWrongLimit?(tile: Tile<Data>, built: Built<Data>, isToBeDrawn: boolean): boolean

  protected regionOf(level: number, i: number, j: number): Region {
    return gridCell(i, j, this.rootCell.sizeX / 2 ** (this.rootLevel - level))
  }

  protected isInRange(tile: Tile<Data>, view: Viewpoint): boolean {
    return this.measureOnMap(tile, view).distance < this.radius
  }

  /** Measures the horizontal distance to a tile, whatever its heights. */
  protected measureOnMap(tile: Tile, view: Viewpoint): LodMetrics {
    const bounds = this.bounds.setFromBox(tile)
    bounds.low = bounds.high = view.y
    return this.metrics.measureDistance(bounds, view)
  }

  select(view: Viewpoint): void {
    this.selection++
    this.drawnCount = this.pendingCount = 0
    this.isComplete = true
    this.beginSelection(view)
    const { radius } = this
    const { minX, minZ, sizeX, sizeZ } = this.rootCell
    const ground = this.world.ground.bounds ?? EVERYWHERE
    const fromX = Math.max(view.x - radius, ground.minX) - minX
    const fromZ = Math.max(view.z - radius, ground.minZ) - minZ
    const toX = Math.min(view.x + radius, ground.maxX) - minX
    const toZ = Math.min(view.z + radius, ground.maxZ) - minZ
    for (let j = Math.floor(fromZ / sizeZ); j * sizeZ < toZ; j++) {
      for (let i = Math.floor(fromX / sizeX); i * sizeX < toX; i++) {
        const root = this.rootAt(i, j)
        if (this.isWorthVisiting(root, view, true) && !this.visit(root, view)) this.isComplete = false
      }
    }
    this.pending.length = this.pendingCount
    this.wasComplete ||= this.isComplete && this.drawnCount > 0
    this.finishDrawnList()
  }

  draws(tile: Tile<Data>): boolean {
    return tile.drawnAt === this.selection
  }

  /** Whether an unwanted tile would be wrong if it were shown again. */
  isOutdated(tile: Tile<Data>): boolean {
    this.inspectOnce(tile)
    return tile.isEmpty || this.staleQuarters(tile, tile.resident!) !== 0
  }

  /** Removes the branches that hold no data and that the last selection did not reach. */
  prune(): void {
    const isNeeded = (tile: Tile<Data>): boolean => {
      const isWanted = tile.wantedAt === this.selection
      let needed = isWanted || tile.isBuilding || tile.latest !== undefined
      for (let quarter = 0; quarter < 4; quarter++) {
        const child = tile.children[quarter]
        if (child && isNeeded(child)) needed = true
        else if (!isWanted) tile.children[quarter] = undefined
      }
      return needed
    }
    this.roots = this.roots.filter(isNeeded)
  }

  private finishDrawnList(): void {
    const { drawn } = this
    let hasChanged = this.drawnCount !== this.seenDrawnCount || this.residentRevision !== this.seenResidentRevision
    drawn.length = this.seenDrawnCount = this.drawnCount
    this.seenResidentRevision = this.residentRevision
    for (const tile of drawn) {
      hasChanged ||= tile.drawnAt !== this.selection - 1 || tile.drawnQuarters !== tile.quarters
      tile.drawnAt = this.selection
      tile.drawnQuarters = tile.quarters
    }
    if (hasChanged) this.drawnRevision++
  }

  private rootAt(i: number, j: number): Tile<Data> {
    for (const root of this.roots) if (root.i === i && root.j === j) return root
    const root = new Tile<Data>(this.rootLevel, i, j, this.regionOf(this.rootLevel, i, j))
    this.roots.push(root)
    return root
  }

  private childOf(parent: Tile<Data>, quarter: number): Tile<Data> {
    let child = parent.children[quarter]
    if (!child) {
      const i = 2 * parent.i + (quarter & 1)
      const j = 2 * parent.j + (quarter >> 1)
      child = parent.children[quarter] = new Tile(parent.level - 1, i, j, this.regionOf(parent.level - 1, i, j))
    }
    // The child takes its parent's heights. Its own would be tighter, but what is drawn would then depend on the cache.
    if (child.wantedAt !== this.selection) {
      child.low = parent.low
      child.high = parent.high
    }
    return child
  }

  private inspectOnce(tile: Tile<Data>): void {
    if (tile.inspectedIn === this.world) return
    tile.inspectedIn = this.world
    tile.wanted = undefined
    tile.changesMissed++
    this.inspect(tile)
  }

  private staleQuarters(tile: Tile<Data>, built: Built<Data>): number {
    tile.wanted ??= this.signatureOf(tile)
    const stale = tile.staleQuarters(built)
    if (stale === 0) built.signature = tile.wanted
    return stale
  }

  private isWorthVisiting(tile: Tile<Data>, view: Viewpoint, checksRange: boolean): boolean {
    if (checksRange && !this.isInRange(tile, view)) return false
    this.inspectOnce(tile)
    return !tile.isEmpty
  }

  /** Returns whether the tile's part of the range is drawn, by itself or by its descendants. */
  private visit(tile: Tile<Data>, view: Viewpoint): boolean {
    tile.wantedAt = this.selection
    const isBuildable = tile.level <= this.topLevel
    const { latest } = tile
    const resident = isBuildable ? tile.resident : undefined
    if (isBuildable && latest) {
      tile.low = latest.low
      tile.high = latest.high
    }
    const stale = resident ? this.staleQuarters(tile, resident) : ALL_QUARTERS
    const before = this.drawnCount
    // These are bit masks of quarters. `own` has those for which no finer tile is wanted, `skipped` those that are out
    // of range, and `uncovered` those that no finer tile draws yet.
    let own = 0
    let skipped = 0
    let uncovered = 0
    for (let quarter = 0; quarter < 4; quarter++) {
      const child = this.childOf(tile, quarter)
      const bit = 1 << quarter
      if (!this.isWorthVisiting(child, view, !isBuildable || !this.splitsWhole)) {
        // The range test used this tile's heights, so the tile is rebuilt if sculpting changes them in this quarter.
        if (!child.isEmpty) skipped |= bit
        continue
      }
      const isWanted = !isBuildable || (latest !== undefined && this.wantsChild(tile, child, view))
      if (!isWanted) own |= bit
      // A resident child goes on being drawn, even if unwanted, until this tile is up to date and can replace it.
      const staysOn = child.resident !== undefined && (this.splitsWhole ? stale : stale & bit) !== 0
      const mark = this.drawnCount
      if ((isWanted || staysOn) && this.visit(child, view)) continue
      uncovered |= bit
      if (resident) this.drawnCount = mark
    }
    if (isBuildable && tile.failedIn !== this.world && (this.needsWork(tile, own) || stale & skipped))
      this.request(tile, view)
    if (uncovered === 0 || !resident) return uncovered === 0
    if (this.splitsWhole) this.drawnCount = before
    tile.quarters = this.splitsWhole ? ALL_QUARTERS : uncovered
    this.drawn[this.drawnCount++] = tile
    return true
  }

  /** A tile is not rebuilt for a change that only its children show. */
  private needsWork(tile: Tile<Data>, own: number): boolean {
    const { resident } = tile
    if (!resident || tile.arrived) return true
    if (resident.signature.shape !== tile.wanted!.shape) return true
    return (this.staleQuarters(tile, resident) & own) !== 0 || this.hasWrongLimit?.(tile, resident, own !== 0) === true
  }

  private request(tile: Tile<Data>, view: Viewpoint): void {
    tile.wanted ??= this.signatureOf(tile)
    const bounds = this.bounds.setFromBox(tile)
    // Until an ancestor is built the heights are unknown. An infinitely tall box would always count as in view.
    if (tile.low === -Infinity) bounds.low = bounds.high = view.y
    const { distance, outside } = this.metrics.measureDistance(bounds, view).measureOutside(bounds, view.planes)
    const isHole = this.wasComplete && !tile.resident && tile.level === this.topLevel
    const delay = (distance + 1) * (outside > 1 ? OUT_OF_VIEW_DELAY : isHole ? HOLE_DELAY : 1)
    // Missing tiles come first, since a prop that changes in every frame outdates tiles endlessly. An outdated tile
    // gains priority as it waits, so that near tiles cannot starve far ones.
    tile.priority = tile.resident ? 1e9 + delay / (1 + tile.changesMissed) ** 2 : delay
    this.pending[this.pendingCount++] = tile
  }
}
