import type { Heightfield } from '../core/ground/Heightfield'
import type { Lattice } from '../core/plan/Plan'
import { areaOf, cellOf, type Region } from '../core/region'
import type { World } from '../core/World'
import type { GroundTile } from './jobs/buildGround'
import { coverSources } from './jobs/coverSources'
import { groundTileRegion, LOWEST_LEVEL, TILE_CELLS } from './jobs/groundGrid'
import type { Job } from './jobs/Job'
import type { Signature, Tile } from './Tile'
import { TileTree } from './TileTree'
import type { Viewpoint } from './Viewpoint'

const REFERENCE_PIXELS_PER_RADIAN = 579
const ALLOWED_ERROR_PIXELS = 2
/**
 * A tile always splits when it is nearer than `ALWAYS_SPLIT` times its size. It never splits for its shape when it
 * looks further than `NEVER_SPLIT` times its size.
 */
const ALWAYS_SPLIT = 0.4
const NEVER_SPLIT = 2
/** A tile with the edge of a layer in it splits within this many times its size, to sharpen that edge. */
const SPLIT_FOR_EDGES = 0.9
/**
 * Tiles of this many metres or less are not split for edges. Their cover maps are 128 texels across, which is enough.
 */
const SMALLEST_SPLIT = 12

export class GroundTree extends TileTree<GroundTile> {
  readonly lattice: Lattice
  protected readonly splitsWhole = true
  protected readonly rootLevel: number
  protected readonly rootCell
  /** Metres across a tile of level 0. */
  private readonly finestSize: number

  constructor(world: World) {
    super(world)
    const lattice = (this.lattice = (world.ground as Heightfield).lattice)
    const { originX, originZ, cellX, cellZ, cellsX, cellsZ } = lattice
    this.rootLevel = cellsX === null ? 14 : Math.max(0, Math.ceil(Math.log2(Math.max(cellsX, cellsZ!) / TILE_CELLS)))
    this.finestSize = TILE_CELLS * Math.max(cellX, cellZ)
    const span = TILE_CELLS * 2 ** this.rootLevel
    this.rootCell = { minX: originX, minZ: originZ, sizeX: span * cellX, sizeZ: span * cellZ }
  }

  jobFor({ level, i, j }: Tile): Job {
    return { kind: 'ground', level, i, j }
  }

  protected beginSelection(view: Viewpoint): void {
    this.topLevel = Math.max(0, Math.floor(Math.log2(view.viewDistance / this.finestSize)))
    this.radius = view.viewDistance
  }

  protected regionOf(level: number, i: number, j: number): Region {
    return groundTileRegion(this.lattice, level, i, j)
  }

  protected isInRange(tile: Tile, view: Viewpoint): boolean {
    const bounds = this.bounds.setFromBox(tile)
    bounds.low = bounds.high = view.y
    return this.metrics.measureDistance(bounds, view).distance < view.viewDistance
  }

  protected wantsChild(parent: Tile<GroundTile>, _child: Tile, view: Viewpoint): boolean {
    const size = this.finestSize * 2 ** parent.level
    const bounds = this.bounds.setFromBox(parent)
    const isInView = this.metrics.measureOutside(bounds, view.planes).outside <= 0
    const { distance, apparent } = this.metrics.measureDistance(bounds, view, isInView)
    if (parent.isDetailed && parent.level > LOWEST_LEVEL && size > SMALLEST_SPLIT && apparent < size * SPLIT_FOR_EDGES)
      return true
    if (parent.level <= 0 || apparent > size * NEVER_SPLIT) return false
    return (
      distance < size * ALWAYS_SPLIT ||
      parent.latest!.data.error * REFERENCE_PIXELS_PER_RADIAN > ALLOWED_ERROR_PIXELS * apparent
    )
  }

  protected inspect(tile: Tile): void {
    tile.isEmpty = areaOf(tile.region) === 0
    tile.isDetailed =
      !tile.isEmpty && coverSources(this.world, tile.region).some((source) => source.detailed && !source.isSoft)
  }

  protected signatureOf({ region }: Tile): Signature {
    const quarters = [0, 1, 2, 3].map((quarter) => {
      const part = cellOf(region, 2, quarter & 1, quarter >> 1)
      const sources = coverSources(this.world, region, part)
      return (
        this.world.ground.signature(part) + sources.map(({ kind, name, signature }) => kind + name + signature()).join()
      )
    })
    return { shape: this.world.ground.signature(region, false), quarters }
  }

  protected hasWrongLimit(): boolean {
    return false
  }
}
