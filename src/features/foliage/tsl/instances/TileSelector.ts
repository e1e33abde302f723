import { Vector3 } from 'three'
import type { CameraView } from '../../../../engine/view/CameraView'
import { Bounds } from '../../../../streaming/Bounds'
import type { DrawnGround } from '../../../../streaming/DrawnGround'
import { Row, type InstanceTileData } from '../../../../streaming/jobs/buildInstances'
import { LodMetrics } from '../../../../streaming/LodMetrics'
import type { Tile } from '../../../../streaming/Tile'
import type { DrawTarget } from '../../DrawPlan'
import type { FoliagePlantLayer } from '../../FoliagePlantLayer'
import { FADE_BAND, MAX_GROWTH, SECOND_LEVEL_FROM, SHADOW_REACH } from '../../InstanceCollector'
import { InstanceTile } from '../../InstanceTile'
import { BANDS, PagedTile, QUARTER_BLOCKS } from './PagedTile'
import type { PagePool } from './PagePool'

/** The GPU computes with 32 bits, so limits are widened by this factor, and the frustum by these metres. */
const ROUNDING = 1.002
const ROUNDING_METRES = 0.02
/** Snapping to a coarse ground is taken to move a root by at most this share of the plant's range. */
const MAX_SNAP = 0.25

/**
 * Chooses the tiles of one `<Foliage>` that the GPU looks at. It also finds how many instances they can give at most,
 * and which levels of which variants have any, because three spends as long on an empty draw as on a full one.
 */
export class TileSelector {
  /** The most levels that a variant has. */
  readonly levels: number
  /** For each level, a bit for each variant that may be in view, and for each that may cast a shadow from outside it. */
  readonly seen: Int32Array
  readonly casting: Int32Array
  mostInstances = 0
  hasCasters = false
  /** Its tiles among those that the pool uses. */
  firstTile = 0
  endTile = 0
  private readonly mostParts: number
  private readonly tiles = new WeakMap<InstanceTile, PagedTile>()
  private readonly bounds = new Bounds()
  private readonly metrics = new LodMetrics()
  private readonly root = new Vector3()
  /** The distances in plant radii that `findLevels` reads, and the levels that it finds. */
  private readonly span = { nearest: 0.5, furthest: 0.5, finest: 0, coarsest: 0 }
  /** Metres that every plant may reach beyond its own size. */
  private margin = ROUNDING_METRES

  constructor(
    readonly layer: FoliagePlantLayer,
    readonly targets: DrawTarget[][][],
    private readonly view: CameraView,
  ) {
    this.levels = Math.max(...targets.map((levels) => levels.length))
    this.mostParts = Math.max(...targets.flat().map((parts) => parts.length))
    this.seen = new Int32Array(this.levels)
    this.casting = new Int32Array(this.levels)
  }

  select(pool: PagePool, ground: DrawnGround, hasShadows: boolean): void {
    const { materialOptions, tree } = this.layer
    this.hasCasters = hasShadows && materialOptions.castShadow
    this.margin = (materialOptions.hooks?.margin ?? 0) + ROUNDING_METRES
    this.seen.fill(0)
    this.casting.fill(0)
    this.mostInstances = 0
    this.firstTile = pool.usedCount
    for (let index = 0; index < tree.drawn.length; index++) {
      if (!this.isNearView(tree.drawn[index])) continue
      const instances = InstanceTile.of(tree.drawn[index], ground)
      let tile = this.tiles.get(instances)
      if (!tile) this.tiles.set(instances, (tile = new PagedTile(instances, this.targets.length)))
      const before = this.mostInstances
      for (let quarter = 0; quarter < 4; quarter++) this.measureQuarter(tile, quarter)
      if (this.mostInstances > before) pool.use(tile)
    }
    this.endTile = pool.usedCount
  }

  /** It tests the tile as it was built, so that those behind the camera need not be snapped to the ground. */
  private isNearView(tile: Tile<InstanceTileData>): boolean {
    const { bounds, layer } = this
    const { count, largest } = tile.resident!.data
    bounds.setFromBox(tile)
    bounds.low = tile.resident!.low - MAX_SNAP * layer.tree.thinning.reach
    bounds.high = tile.resident!.high + MAX_SNAP * layer.tree.thinning.reach
    const margin = layer.radius * largest * (this.hasCasters ? SHADOW_REACH : MAX_GROWTH) + this.margin
    return count > 0 && this.metrics.measureOutside(bounds, this.view.frustum.planes).outside <= margin
  }

  private measureQuarter(tile: PagedTile, quarter: number): void {
    const { bounds, metrics, layer, span } = this
    const { viewpoint, frustum } = this.view
    const { thinning } = layer.tree
    if (!tile.getQuarterBounds(quarter, bounds)) return
    const size = layer.radius * tile.largest[quarter]
    const outside = metrics.measureOutside(bounds, frustum.planes).outside - this.margin
    if (outside > size * (this.hasCasters ? SHADOW_REACH : MAX_GROWTH)) return
    thinning.thin(metrics.measureDistance(bounds, viewpoint).measureRange(bounds, viewpoint, thinning))
    if (!(metrics.cut > 0)) return
    const band = Math.min(Math.floor(metrics.cut * ROUNDING * tile.bandsPerOrder), BANDS - 1)
    const plants = tile.counts[quarter * BANDS + band]
    if (plants === 0) return

    const diagonal = Math.SQRT2 * (bounds.maxX - bounds.minX) + bounds.high - bounds.low
    const depth = diagonal * Math.max(1 / (viewpoint.zoom * viewpoint.detail), viewpoint.eyeScale)
    span.nearest = (0.85 * metrics.apparent) / size
    span.furthest = (1.15 * (metrics.apparent + depth)) / (layer.radius * tile.smallest[quarter])
    this.findLevels()
    const copies = layer.crossFades && span.finest < this.levels - 1 ? 2 : 1
    this.mostInstances += plants * copies * this.mostParts

    const known = outside <= size * MAX_GROWTH ? this.seen : this.casting
    let unknown = 0
    for (let level = span.finest; level <= span.coarsest; level++)
      unknown |= tile.variants[quarter] & ~(known[level] | this.seen[level])
    if (unknown !== 0) this.findVariants(tile.instances, quarter, unknown)
  }

  /** Goes through a quarter's plants of some variants. Most quarters are spared this, since they can add no new draw. */
  private findVariants(instances: InstanceTile, quarter: number, variants: number): void {
    const { bounds, metrics, layer, span } = this
    const { viewpoint, frustum } = this.view
    const { thinning } = layer.tree
    const { rows, starts } = instances.data
    const cut = Math.min(metrics.cut, thinning.density) * ROUNDING
    for (let index = 0; index < 4; index++) {
      const block = QUARTER_BLOCKS[quarter][index]
      for (let plant = starts[block]; plant < starts[block + 1]; plant++) {
        const at = plant * Row.length
        if (rows[at + Row.order] > cut) break
        const bit = 1 << (rows[at + Row.variant] % this.targets.length)
        if (!(variants & bit)) continue
        bounds.setFromPoint(instances.getRoot(plant, this.root))
        const size = layer.radius * rows[at + Row.scale]
        const outside = metrics.measureOutside(bounds, frustum.planes).outside - this.margin
        const isSeen = outside <= size * MAX_GROWTH
        if (!isSeen && !(this.hasCasters && outside <= size * SHADOW_REACH)) continue
        const { apparent } = metrics.measureDistance(bounds, viewpoint)
        span.nearest = span.furthest = (apparent / size) * (0.85 + 0.3 * rows[at + Row.random])
        this.findLevels()
        const known = isSeen ? this.seen : this.casting
        if (known[span.finest] & known[span.coarsest] & bit) continue
        if (rows[at + Row.order] > thinning.thin(metrics.measureRange(bounds, viewpoint, thinning)).cut * ROUNDING)
          continue
        known[span.finest] |= bit
        known[span.coarsest] |= bit
      }
    }
  }

  /** The coarsest level includes one that is only fading in. */
  private findLevels(): void {
    const { span } = this
    const furthest = (span.furthest * ROUNDING) / (this.layer.crossFades ? 1 - FADE_BAND : 1)
    span.finest = span.coarsest = 0
    for (let level = 1, start = SECOND_LEVEL_FROM; level < this.levels; level++, start *= 3) {
      if (span.nearest >= start * ROUNDING) span.finest = level
      if (furthest >= start) span.coarsest = level
    }
  }
}
