import type { Heightfield } from '../core/ground/Heightfield'
import type { Lattice } from '../core/plan/Plan'
import { areaOf, cellOf, grow, type Region } from '../core/region'
import type { World } from '../core/World'
import type { GroundTile } from './jobs/buildGround'
import { coverSources } from './jobs/coverSources'
import { groundTileRegion, LOWEST_LEVEL, meshCells, RELIEF_CELLS, TILE_CELLS } from './jobs/groundGrid'
import { naturalSurroundings } from './jobs/groundRelief'
import type { Job } from './jobs/Job'
import type { Signature, Tile } from './Tile'
import { TileTree } from './TileTree'
import type { Viewpoint } from './Viewpoint'

const REFERENCE_PIXELS_PER_RADIAN = 579
const ALLOWED_ERROR_PIXELS = 2
/**
 * A tile always splits when it is nearer than `ALWAYS_SPLIT` times its size. It never splits for its shape when it
 * looks further than `NEVER_SPLIT` times its size, or `NEVER_SPLIT_LARGE` if it has the finer mesh of a large tile.
 */
const ALWAYS_SPLIT = 0.4
const NEVER_SPLIT = 2
const NEVER_SPLIT_LARGE = 1.3
/** A tile with the edge of a layer in it splits within this many times its size, to sharpen that edge. */
const SPLIT_FOR_EDGES = 0.9
/** Between these sizes, in metres, a road is about a texel wide and can still be seen, so its tiles split sooner. */
const [ROADS_FROM, ROADS_TO, SPLIT_FOR_ROADS] = [200, 1500, 2]
/**
 * Tiles of this many metres or less are not split for edges. Their cover maps are 128 texels across, which is enough.
 */
const SMALLEST_SPLIT = 12
/** From this share of the distance at which their parent replaces them, tiles change into its shape. */
const MORPH_FROM = 0.8
/** They do so in steps of this many pixels, since each step moves the plants on them. */
const MORPH_STEP_PIXELS = 0.7

export class GroundTree extends TileTree<GroundTile> {
  /** Counts changes of the tiles' `morph`. */
  morphRevision = 0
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

  protected wantsChild(parent: Tile<GroundTile>, child: Tile, view: Viewpoint): boolean {
    const size = this.finestSize * 2 ** parent.level
    const bounds = this.bounds.setFromBox(parent)
    const isInView = this.metrics.measureOutside(bounds, view.planes).outside <= 0
    const { distance, apparent } = this.metrics.measureDistance(bounds, view, isInView)
    const { error } = parent.latest!.data
    const splitsForEdges = parent.isDetailed && parent.level > LOWEST_LEVEL && size > SMALLEST_SPLIT
    // This is the viewer's distance as a share of that at which the parent splits.
    let share = splitsForEdges ? apparent / (size * (parent.blursRoad ? SPLIT_FOR_ROADS : SPLIT_FOR_EDGES)) : Infinity
    let morph = 0
    if (parent.level > 0) {
      const forShape = error > 0 ? (ALLOWED_ERROR_PIXELS * apparent) / (error * REFERENCE_PIXELS_PER_RADIAN) : Infinity
      share = Math.min(
        share,
        Math.max(
          apparent / (size * (meshCells(parent.level) > TILE_CELLS ? NEVER_SPLIT_LARGE : NEVER_SPLIT)),
          Math.min(distance / (size * ALWAYS_SPLIT), forShape),
        ),
      )
      if (share > MORPH_FROM && error > 0) {
        const pixels = (error * REFERENCE_PIXELS_PER_RADIAN * share) / apparent
        const steps = Math.ceil(pixels / MORPH_STEP_PIXELS)
        morph = Math.min(1, Math.floor((steps * (share - MORPH_FROM)) / (1 - MORPH_FROM)) / steps)
      }
    }
    if (child.morph !== morph && child.resident) this.morphRevision++
    child.morph = morph
    return share < 1
  }

  protected inspect(tile: Tile): void {
    tile.isEmpty = areaOf(tile.region) === 0
    tile.isDetailed =
      !tile.isEmpty && coverSources(this.world, tile.region).some((source) => source.detailed && !source.isSoft)
    const size = this.finestSize * 2 ** tile.level
    tile.blursRoad = size > ROADS_FROM && size < ROADS_TO && this.world.roads?.touches(tile.region) === true
  }

  protected signatureOf({ region, level }: Tile): Signature {
    const ground = this.world.ground as Heightfield
    // The normals of the relief map reach one of its texels beyond the tile. The ground's signature allows for one cell.
    const texel = (this.finestSize * 2 ** level) / RELIEF_CELLS
    const margin = Math.max(0, texel - this.finestSize / TILE_CELLS)
    const quarters = [0, 1, 2, 3].map((quarter) => {
      const part = cellOf(region, 2, quarter & 1, quarter >> 1)
      const sources = coverSources(this.world, region, part)
      return (
        ground.signature(grow(part, margin)) +
        sources.map(({ kind, name, signature }) => kind + name + signature()).join()
      )
    })
    const hollows = ground.sampler.signature(naturalSurroundings(ground).around(region, 2 * texel))
    return { shape: ground.signature(region, false) + hollows, quarters }
  }

  protected hasWrongLimit(): boolean {
    return false
  }
}
