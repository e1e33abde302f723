import { areaOf, intersect } from '../../core/region'
import { clamp } from '../../core/scalar'
import { coverSignature } from '../jobs/coverSources'
import type { Job } from '../jobs/Job'
import { quartersOf, type Signature, type Tile } from '../Tile'
import { TileTree } from '../TileTree'
import type { Viewpoint } from '../Viewpoint'
import type { SurfaceTile } from './buildSurfaceTile'

const ROOT_LEVEL = 16
/** Tiles of this level are 8 m wide, which gives their cover maps a texel every 6 cm. */
const FINEST_LEVEL = 3
/** A tile whose covers vary splits within this many times its size. */
const SPLIT_WITHIN = 0.9
/** No tile is built that would hold more triangles than this, if they were spread evenly. */
const MOST_TRIANGLES = 70_000

/** The tiles that lay the colours of layers and grasses over a surface. A tile of level L is 2^L metres wide. */
export class SurfaceTree extends TileTree<SurfaceTile> {
  protected readonly splitsWhole = true
  protected readonly rootLevel = ROOT_LEVEL
  protected readonly rootCell = { minX: 0, minZ: 0, sizeX: 2 ** ROOT_LEVEL, sizeZ: 2 ** ROOT_LEVEL }
  /** Set it before the first tile is built. */
  takesSnow = false

  jobFor({ region }: Tile): Job {
    return { kind: 'surface', region, takesSnow: this.takesSnow }
  }

  protected beginSelection(view: Viewpoint): void {
    const { mesh, bounds } = this.world.ground
    const span = Math.max(bounds!.maxX - bounds!.minX, bounds!.maxZ - bounds!.minZ)
    const triangleArea = Math.max(areaOf(bounds!), (span * span) / 64) / (mesh!.corners.length / 3)
    const largest = Math.floor(Math.log2(Math.min(span, Math.sqrt(MOST_TRIANGLES * triangleArea))))
    this.topLevel = clamp(largest, -4, ROOT_LEVEL)
    this.radius = view.viewDistance
  }

  protected wantsChild(parent: Tile<SurfaceTile>, _child: Tile, view: Viewpoint): boolean {
    if (parent.level <= FINEST_LEVEL || !parent.latest!.data.isDetailed) return false
    const bounds = this.bounds.setFromBox(parent)
    const isInView = this.metrics.measureOutside(bounds, view.planes).outside <= 0
    return this.metrics.measureDistance(bounds, view, isInView).apparent < 2 ** parent.level * SPLIT_WITHIN
  }

  protected inspect(tile: Tile): void {
    tile.isEmpty = areaOf(intersect(tile.region, this.world.ground.bounds!)) === 0
  }

  protected signatureOf({ region }: Tile): Signature {
    const quarters = quartersOf(region).map((part) => coverSignature(this.world, region, part))
    return { shape: this.world.ground.signature(region), quarters }
  }
}
