import { hash2 } from '../core/hash'
import type { Region } from '../core/region'
import type { World } from '../core/World'
import type { Job, TileData } from './jobs/Job'
import { ALL_QUARTERS, Tile, type Built, type Signature } from './Tile'
import type { Viewpoint } from './Viewpoint'

/** A tile out of view is built after those in view that are this many times as far. */
const OUT_OF_VIEW_DELAY = 4

/**
 * A quadtree of tiles. Every tile on the way to the wanted detail is kept, so that a coarser one can always stand in
 * for a finer one that is not there yet.
 */
export abstract class TileTree<Data extends TileData = TileData> {
  /** The tiles to draw, all round the viewer. Together their `quarters` cover each spot once. */
  readonly drawn: Tile<Data>[] = []
  /** The tiles that have data to draw, wanted or not. */
  readonly resident = new Set<Tile<Data>>()
  /** The wanted tiles that are missing or out of date, those being built or uploaded included. */
  readonly pending: Tile<Data>[] = []
  /** Counts changes of `resident` and of their data. */
  residentRevision = 0
  /** Changes when `drawn`, or the quarters or the data of a tile in it, do. Few bits, since larger numbers are allocated. */
  drawnKey = 0
  /** Counts selections. */
  selection = 0
  /** Whether the wanted range is drawn with no hole. */
  isComplete = false
  private roots: Tile<Data>[] = []

  constructor(public world: World) {}

  /** The level of the tiles that have no parent. */
  protected abstract readonly rootLevel: number
  /** Where the root tile 0, 0 lies. */
  protected abstract readonly rootCell: { minX: number; minZ: number; sizeX: number; sizeZ: number }
  /** Whether a tile is replaced only by all its children at once. */
  protected abstract readonly splitsWhole: boolean
  /** Tiles above this level are too large to be worth building, and only lead to their children. */
  protected abstract topLevel(view: Viewpoint): number
  /** Metres around the viewer that may hold wanted tiles. */
  protected abstract radius(view: Viewpoint): number
  protected abstract regionOf(level: number, i: number, j: number): Region
  protected abstract isInRange(tile: Tile<Data>, view: Viewpoint): boolean
  protected abstract wantsChild(parent: Tile<Data>, child: Tile<Data>, view: Viewpoint): boolean
  /** Sets the tile's `isEmpty` and `isDetailed`. */
  protected abstract inspect(tile: Tile<Data>): void
  protected abstract signatureOf(tile: Tile<Data>): Signature
  abstract jobFor(tile: Tile<Data>): Job

  /** Whether a build holds too little, even if nothing in it is wrong. */
  protected abstract fallsShort(tile: Tile<Data>, built: Built<Data>): boolean

  select(view: Viewpoint): void {
    this.selection++
    this.drawn.length = this.pending.length = 0
    this.isComplete = true
    const radius = this.radius(view)
    const top = this.topLevel(view)
    const { minX, minZ, sizeX, sizeZ } = this.rootCell
    const { bounds } = this.world.ground
    const fromX = Math.max(view.x - radius, bounds?.minX ?? -Infinity) - minX
    const fromZ = Math.max(view.z - radius, bounds?.minZ ?? -Infinity) - minZ
    const toX = Math.min(view.x + radius, bounds?.maxX ?? Infinity) - minX
    const toZ = Math.min(view.z + radius, bounds?.maxZ ?? Infinity) - minZ
    for (let j = Math.floor(fromZ / sizeZ); j * sizeZ < toZ; j++) {
      for (let i = Math.floor(fromX / sizeX); i * sizeX < toX; i++) {
        const root = this.rootAt(i, j)
        if (this.isWorthVisiting(root, view, true) && !this.visit(root, view, top)) this.isComplete = false
      }
    }
    this.drawnKey = this.residentRevision
    for (const tile of this.drawn)
      this.drawnKey = hash2(this.drawnKey + tile.level * 16 + tile.quarters, tile.i, tile.j) >>> 8
  }

  /** Whether an unwanted tile would be wrong if it were shown again. */
  isOutdated(tile: Tile<Data>): boolean {
    this.judge(tile)
    return tile.isEmpty || this.staleQuarters(tile, tile.resident!) !== 0
  }

  /** Forgets the branches that hold nothing and that the last selection did not come near. */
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

  private rootAt(i: number, j: number): Tile<Data> {
    for (const root of this.roots) if (root.i === i && root.j === j) return root
    const root = new Tile<Data>(this.rootLevel, i, j, this.regionOf(this.rootLevel, i, j), -Infinity, Infinity)
    this.roots.push(root)
    return root
  }

  private childOf(parent: Tile<Data>, quarter: number): Tile<Data> {
    let child = parent.children[quarter]
    if (!child) {
      const i = 2 * parent.i + (quarter & 1)
      const j = 2 * parent.j + (quarter >> 1)
      child = parent.children[quarter] = new Tile(parent.level - 1, i, j, this.regionOf(parent.level - 1, i, j), 0, 0)
    }
    // Its own heights would be tighter, but then what is drawn would depend on what happens to be cached.
    if (child.wantedAt !== this.selection) {
      child.low = parent.low
      child.high = parent.high
    }
    return child
  }

  private judge(tile: Tile<Data>): void {
    if (tile.judgedIn === this.world) return
    tile.judgedIn = this.world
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

  private isWorthVisiting(tile: Tile<Data>, view: Viewpoint, mindRange: boolean): boolean {
    if (mindRange && !this.isInRange(tile, view)) return false
    this.judge(tile)
    return !tile.isEmpty
  }

  /** Returns whether the tile's part of the range is drawn, by itself or by its descendants. */
  private visit(tile: Tile<Data>, view: Viewpoint, top: number): boolean {
    tile.wantedAt = this.selection
    const isBuilt = tile.level <= top
    const { drawn } = this
    const { latest } = tile
    const resident = isBuilt ? tile.resident : undefined
    if (isBuilt && latest) {
      tile.low = latest.data.low
      tile.high = latest.data.high
    }
    const wrong = resident ? this.staleQuarters(tile, resident) : ALL_QUARTERS
    const before = drawn.length
    let owed = 0
    let skipped = 0
    let open = 0
    for (let quarter = 0; quarter < 4; quarter++) {
      const child = this.childOf(tile, quarter)
      const bit = 1 << quarter
      if (!this.isWorthVisiting(child, view, !isBuilt || !this.splitsWhole)) {
        // It was ruled out by this tile's heights, which sculpting may have changed.
        if (!child.isEmpty) skipped |= bit
        continue
      }
      const isWanted = !isBuilt || (latest !== undefined && this.wantsChild(tile, child, view))
      if (!isWanted) owed |= bit
      // A child that is already there stays until this tile can take its place.
      const staysOn = child.resident !== undefined && (this.splitsWhole ? wrong : wrong & bit) !== 0
      const mark = drawn.length
      if ((isWanted || staysOn) && this.visit(child, view, top)) continue
      open |= bit
      if (resident) drawn.length = mark
    }
    if (isBuilt && (this.needsWork(tile, owed) || wrong & skipped)) this.request(tile, view)
    if (open === 0 || !resident) return open === 0
    if (this.splitsWhole) drawn.length = before
    tile.quarters = this.splitsWhole ? ALL_QUARTERS : open
    drawn.push(tile)
    return true
  }

  /** A tile is not rebuilt for a change that only its children show. */
  private needsWork(tile: Tile<Data>, owed: number): boolean {
    const { resident } = tile
    if (!resident || tile.arrived) return true
    if (resident.signature.shape !== tile.wanted!.shape) return true
    return (this.staleQuarters(tile, resident) & owed) !== 0 || (owed !== 0 && this.fallsShort(tile, resident))
  }

  private request(tile: Tile<Data>, view: Viewpoint): void {
    tile.wanted ??= this.signatureOf(tile)
    const distance = view.distanceTo(tile) + 1
    // Until an ancestor is built its heights are unknown, and an endless column is in every view.
    const { minX, minZ, maxX, maxZ } = tile.region
    const isInView =
      tile.low > -Infinity ? view.planes.sees(tile, 1) : view.planes.seesBox(minX, view.y, minZ, maxX, view.y, maxZ, 1)
    // Holes come before renewals, or props that change on every frame would starve them.
    const urgency = distance * (isInView ? 1 : OUT_OF_VIEW_DELAY)
    // A renewal moves up as it waits, or the near tiles would take every turn.
    tile.priority = tile.resident ? 1e9 + urgency / (1 + tile.changesMissed) ** 2 : urgency
    this.pending.push(tile)
  }
}
