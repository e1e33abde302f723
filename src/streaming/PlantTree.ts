import type { Planting } from '../core/planting/Planting'
import { areaOf } from '../core/region'
import { clamp } from '../core/scalar'
import type { World } from '../core/World'
import type { BlockTile } from './jobs/blocks'
import type { Job, PlantJob, TileData } from './jobs/Job'
import { sunSignature } from './sun/bakedSun'
import { Thinning } from './Thinning'
import { quartersOf, type Built, type Signature, type Tile } from './Tile'
import { TileTree } from './TileTree'
import { PREFETCH_SHARE, type Viewpoint } from './Viewpoint'

/** About how many plants a tile holds, whatever its size. */
const PLANTS_PER_TILE = { blades: 9000, instances: 700, trees: 6000, list: 400 }
/** A tile that holds this many times what it should is built again. */
const OVERFULL = 1.5
/** Blades are drawn from smaller tiles where more than this share of them shows, within this many tile widths. */
const SMALL_TILES_SHARE = 0.6
export const SMALL_TILES_WITHIN = 1.25
const ROOT_LEVEL = 16
/** A list is never thinned, so all of it within reach is in memory at once. */
const MAX_LISTED = 2_000_000

/**
 * The tiles of one plant. A tile of level L is 2^L metres wide and holds the first few thousand plants of its square;
 * it splits where the viewer should see more than those.
 */
export class PlantTree<Data extends TileData = TileData> extends TileTree<Data> {
  readonly thinning = new Thinning()
  /** Metres by which a plant can stand out from its root. */
  plantSize = 1
  /** A tile holds the plants whose order is below this number divided by the tile's area. */
  plantsPerTile = 0
  protected readonly splitsWhole = false
  protected readonly rootLevel = ROOT_LEVEL
  protected readonly rootCell = { minX: 0, minZ: 0, sizeX: 2 ** ROOT_LEVEL, sizeZ: 2 ** ROOT_LEVEL }
  /** The longest reach so far. Tile sizes follow it, so that shortening the reach builds no new tiles. */
  private longestReach = 0
  private fullness = 1

  constructor(
    world: World,
    override readonly name: string,
    readonly kind: PlantJob['kind'],
  ) {
    super(world)
  }

  get planting(): Planting {
    return this.world.planting(this.name)
  }

  setReach(reach: number): void {
    const { plan, population } = this.planting
    const { bounds } = this.world.ground
    const listed =
      Math.min(Math.PI * reach * reach, bounds ? areaOf(bounds) : Infinity) * plan.density * population.mean
    if (this.kind === 'list' && listed > MAX_LISTED && plan.population.technique !== 'points') {
      throw new Error(
        `Sward: <Scatter> "${this.name}" would hold about ${Math.round(listed / 1e6)} million plants at once. Lower its density or fadeDistance.`,
      )
    }
    this.setFullness(this.fullness)
    this.thinning.density = plan.density
    this.thinning.reach = reach
    this.longestReach = Math.max(this.longestReach, reach)
  }

  jobFor({ region }: Tile): Job {
    const limit = Math.min(this.thinning.density, this.plantsPerTile / areaOf(region))
    return { kind: this.kind, name: this.name, region, limit }
  }

  /** The level of the largest tiles that are built. */
  get coarsestLevel(): number {
    const spanning = clamp(Math.floor(Math.log2(this.longestReach)), 2, ROOT_LEVEL)
    if (this.kind !== 'list') return spanning
    return Math.min(spanning - 1, Math.floor(Math.log2(this.plantsPerTile / this.thinning.density) / 2))
  }

  /** Sets the share of the usual number of plants that a tile holds. A small memory budget needs small tiles. */
  setFullness(fullness: number): void {
    this.fullness = fullness
    // A patchy population is dense in some tiles and absent from others. Size tiles for a density between its mean
    // and its peak: the square root of the mean.
    this.plantsPerTile =
      (fullness * PLANTS_PER_TILE[this.kind]) / Math.sqrt(Math.max(this.planting.population.mean, 0.002))
  }

  /**
   * A tile with room for `capacity` plants per m² splits where the cut is above the order that this returns. A tile
   * that holds all its blades splits once more near the viewer, where each blade has many triangles, since
   * smaller blocks fit the frustum and the levels of detail more closely.
   */
  splitsAbove(capacity: number): number {
    const { density } = this.thinning
    if (capacity < density) return capacity
    return this.kind === 'blades' && capacity < 4 * density ? SMALL_TILES_SHARE * density : Infinity
  }

  setDetail(detail: number): void {
    if (detail === this.thinning.detail) return
    this.thinning.detail = detail
    // The same tiles may stay selected, but the number of plants drawn from them changes.
    this.drawnRevision++
  }

  protected beginSelection(): void {
    this.topLevel = this.coarsestLevel
    this.radius = this.thinning.density > 0 ? 2 * this.thinning.reach + 1 : 0
  }

  protected override isInRange(tile: Tile, view: Viewpoint): boolean {
    const { thinning, metrics } = this
    const bounds = this.bounds.setFromBox(tile)
    metrics.slack = Math.min(bounds.maxX - bounds.minX, thinning.reach) * PREFETCH_SHARE * 0.5
    return thinning.density > 0 && metrics.measureRange(bounds, view, thinning).range < 1
  }

  protected wantsChild(_parent: Tile, child: Tile, view: Viewpoint): boolean {
    const { thinning, metrics } = this
    const bounds = this.bounds.setFromBox(child)
    const size = bounds.maxX - bounds.minX
    const parentCapacity = this.plantsPerTile / (4 * size * size)
    const order = this.splitsAbove(parentCapacity)
    if (this.kind === 'list' || order === Infinity) return false
    metrics.slack = size * PREFETCH_SHARE
    const isInView = metrics.measureOutside(bounds, view.planes).outside <= this.plantSize
    metrics.measureDistance(bounds, view, isInView).measureRange(bounds, view, thinning)
    if (parentCapacity >= thinning.density && metrics.distance > SMALL_TILES_WITHIN * 2 * size) return false
    return thinning.thin(metrics).cut > order
  }

  protected inspect(tile: Tile): void {
    tile.isEmpty = !this.planting.touches(tile.region)
  }

  protected signatureOf({ region }: Tile): Signature {
    const { planting } = this
    // Other tiles serve a lower density by drawing fewer of their plants. Lists and trees are used whole.
    const density = this.kind === 'list' || this.kind === 'trees' ? planting.plan.density : ''
    const quarters = quartersOf(region).map((part) => density + planting.signature(part))
    return {
      shape: this.world.ground.signature(region, false) + sunSignature(this.world, region, this.name),
      quarters,
    }
  }

  protected override hasWrongLimit({ region }: Tile, { data }: Built<Data>, isToBeDrawn: boolean): boolean {
    if (this.kind === 'list') return false
    const { limit } = data as TileData as BlockTile
    const size = region.maxX - region.minX
    const capacity = this.plantsPerTile / (size * size)
    return limit > OVERFULL * capacity || (isToBeDrawn && limit < Math.min(this.thinning.density, capacity))
  }
}
