import type { Planting } from '../core/planting/Planting'
import { areaOf, cellOf, type Region } from '../core/region'
import { clamp } from '../core/scalar'
import type { World } from '../core/World'
import type { Job, PlantJob, TileData } from './jobs/Job'
import { sunSignature } from './sun/Sunlight'
import { Thinning } from './Thinning'
import type { Built, Signature, Tile } from './Tile'
import { TileTree } from './TileTree'
import type { Viewpoint } from './Viewpoint'

/** About how many plants a tile holds, whatever its size. */
const PLANTS_PER_TILE = { blades: 9000, instances: 700, list: 400 }
/** Tiles are fetched this share of their size before they are needed. */
const LEAD = 0.12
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
  protected readonly splitsWhole = false
  protected readonly rootLevel = ROOT_LEVEL
  protected readonly rootCell = { minX: 0, minZ: 0, sizeX: 2 ** ROOT_LEVEL, sizeZ: 2 ** ROOT_LEVEL }
  /** Never falls, so that a shorter reach needs no new tile. */
  private longestReach = 0

  constructor(
    world: World,
    readonly name: string,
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
    this.thinning.density = plan.density
    this.thinning.reach = reach
    this.longestReach = Math.max(this.longestReach, reach)
  }

  jobFor(tile: Tile): Job {
    return { kind: this.kind, name: this.name, region: tile.region, limit: this.limitOf(tile.level) }
  }

  protected topLevel(): number {
    const spanning = clamp(Math.floor(Math.log2(this.longestReach)), 2, ROOT_LEVEL)
    if (this.kind !== 'list') return spanning
    return Math.min(spanning - 1, Math.floor(Math.log2(this.capacityOf(0) / this.thinning.density) / 2))
  }

  protected radius(): number {
    return this.thinning.density > 0 ? 2 * this.thinning.reach + 1 : 0
  }

  protected regionOf(level: number, i: number, j: number): Region {
    const size = 2 ** level
    return { minX: i * size, minZ: j * size, maxX: (i + 1) * size, maxZ: (j + 1) * size }
  }

  protected isInRange(tile: Tile, view: Viewpoint): boolean {
    return (
      this.thinning.density > 0 &&
      this.rangeShare(tile, view, Math.min(2 ** tile.level, this.thinning.reach) * LEAD * 0.5) < 1
    )
  }

  protected wantsChild(parent: Tile, child: Tile, view: Viewpoint): boolean {
    const capacity = this.capacityOf(parent.level)
    if (this.kind === 'list' || capacity >= this.thinning.density) return false
    const lead = 2 ** child.level * LEAD
    const apparent = view.apparent(Math.max(0, view.distanceTo(child) - lead), view.planes.sees(child, this.plantSize))
    return this.thinning.cut(apparent, this.rangeShare(child, view, lead)) > capacity
  }

  protected inspect(tile: Tile): void {
    tile.isEmpty = !this.planting.touches(tile.region)
  }

  protected signatureOf({ region }: Tile): Signature {
    const { planting } = this
    // A list has no order by which a lower density could cut it short.
    const density = this.kind === 'list' ? planting.plan.density : ''
    const quarters = [0, 1, 2, 3].map(
      (quarter) => density + planting.signature(cellOf(region, 2, quarter & 1, quarter >> 1)),
    )
    return {
      shape: this.world.ground.signature(region, false) + sunSignature(this.world, region, this.name),
      quarters,
    }
  }

  protected fallsShort(tile: Tile, { data }: Built<Data>): boolean {
    return 'limit' in data && (data.limit as number) < this.limitOf(tile.level)
  }

  private rangeShare({ region, low, high }: Tile, view: Viewpoint, lead: number): number {
    const { minX, minZ, maxX, maxZ } = region
    return view.rangeShare(
      minX - lead,
      low - lead,
      minZ - lead,
      maxX + lead,
      high + lead,
      maxZ + lead,
      this.thinning.reach,
    )
  }

  /** The order up to which a tile of this level has room. */
  private capacityOf(level: number): number {
    // A patchy population is dense in some tiles and absent from others; the root is the middle way.
    return PLANTS_PER_TILE[this.kind] / (4 ** level * Math.sqrt(Math.max(this.planting.population.mean, 0.002)))
  }

  private limitOf(level: number): number {
    return Math.min(this.thinning.density, this.capacityOf(level))
  }
}
