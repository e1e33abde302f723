import type { Heightfield } from '../core/ground/Heightfield'
import type { Lattice } from '../core/plan/Plan'
import { areaOf, grow, type Region } from '../core/region'
import type { World } from '../core/World'
import type { GroundTile } from './jobs/buildGround'
import { coverSignature, coverSources } from './jobs/coverSources'
import { groundTileRegion, LOWEST_LEVEL, RELIEF_CELLS, TILE_CELLS } from './jobs/groundGrid'
import { naturalSurroundings } from './jobs/groundRelief'
import type { Job } from './jobs/Job'
import { thinGrid } from './jobs/sampleGrid'
import { quartersOf, type Signature, type Tile } from './Tile'
import { TileTree } from './TileTree'
import type { Viewpoint } from './Viewpoint'

const REFERENCE_PIXELS_PER_RADIAN = 579
const ALLOWED_ERROR_PIXELS = 3
/**
 * A tile always splits when it is nearer than `ALWAYS_SPLIT` times its size. It never splits for its shape when it
 * looks further than `NEVER_SPLIT` times its size.
 */
const ALWAYS_SPLIT = 0.4
const NEVER_SPLIT = 1.25
/** A tile with the edge of a layer in it splits within this many times its size, to sharpen that edge. */
const SPLIT_FOR_EDGES = 0.9
/** Between these sizes, in metres, a road is about a texel wide and can still be seen, so its tiles split sooner. */
const [ROADS_FROM, ROADS_TO, SPLIT_FOR_ROADS] = [200, 1500, 2]
/**
 * Tiles of this many metres or less are not split for edges. Their cover maps are 128 texels across, which is enough.
 */
const SMALLEST_SPLIT = 12
/** A tile starts to morph into its parent's shape at this share of the distance at which the parent replaces it. */
const MORPH_FROM = 0.8
/** It morphs in steps of this many pixels, and not continuously, because each step must move the plants on it. */
const MORPH_STEP_PIXELS = 0.7

/** The tiles of a heightfield. A tile splits where its error in height, or its blurred covers, would show on screen. */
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

  protected override regionOf(level: number, i: number, j: number): Region {
    return groundTileRegion(this.lattice, level, i, j)
  }

  protected wantsChild(parent: Tile<GroundTile>, child: Tile<GroundTile>, view: Viewpoint): boolean {
    const size = this.finestSize * 2 ** parent.level
    const bounds = this.bounds.setFromBox(parent)
    const isInView = this.metrics.measureOutside(bounds, view.planes).outside <= 0
    const { distance, apparent } = this.metrics.measureDistance(bounds, view, isInView)
    const { error, stride } = parent.latest!.data
    const splitsForEdges = parent.isDetailed && parent.level > LOWEST_LEVEL && size > SMALLEST_SPLIT
    // `forEdges`, `forShape` and `share` each divide the viewer's distance by the distance at which the parent splits.
    const forEdges = splitsForEdges
      ? apparent / (size * (parent.blursRoad ? SPLIT_FOR_ROADS : SPLIT_FOR_EDGES))
      : Infinity
    if (parent.level <= 0) return forEdges < 1
    const pixels = error && (error * REFERENCE_PIXELS_PER_RADIAN) / apparent
    const forShape = Math.min(distance / (size * ALWAYS_SPLIT), ALLOWED_ERROR_PIXELS / pixels)
    const share = Math.min(forEdges, Math.max(apparent / (size * NEVER_SPLIT), forShape))

    const steps = Math.ceil((pixels * share) / MORPH_STEP_PIXELS)
    const step = share > MORPH_FROM && share < 1 ? Math.floor((steps * (share - MORPH_FROM)) / (1 - MORPH_FROM)) : 0
    const from = step > 0 ? child.resident?.data : undefined
    const { morph } = child
    if (from !== morph?.from || (morph && morph.share !== step / steps)) {
      // The parent's own heights are of no use here, since it is not rebuilt for an edit that only its children show.
      const to = from === morph?.from ? morph!.to : from && thinGrid(from, stride / from.stride)
      child.morph = from && { from, to: to!, share: step / steps }
      this.morphRevision++
    }
    return share < 1
  }

  protected inspect(tile: Tile): void {
    tile.isEmpty = areaOf(tile.region) === 0
    tile.isDetailed =
      !tile.isEmpty &&
      coverSources(this.world, tile.region).some(({ detailed, isSoft, isSmooth }) => detailed && !isSoft && !isSmooth)
    const size = this.finestSize * 2 ** tile.level
    tile.blursRoad = size > ROADS_FROM && size < ROADS_TO && this.world.roads?.touches(tile.region) === true
  }

  protected signatureOf({ region, level }: Tile): Signature {
    const ground = this.world.ground as Heightfield
    // The normals of the relief map reach one of its texels beyond the tile. The ground's signature allows for one cell.
    const texel = (this.finestSize * 2 ** level) / RELIEF_CELLS
    const margin = Math.max(0, texel - this.finestSize / TILE_CELLS)
    const quarters = quartersOf(region).map(
      (part) => ground.signature(grow(part, margin)) + coverSignature(this.world, region, part),
    )
    const hollows = ground.sampler.signature(naturalSurroundings(ground).around(region, 2 * texel))
    return { shape: ground.signature(region, false) + hollows, quarters }
  }
}
