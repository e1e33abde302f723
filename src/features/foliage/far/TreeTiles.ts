import type { World } from '../../../core/World'
import type { TreeTileData } from '../../../streaming/jobs/buildTrees'
import type { Job, PlantJob } from '../../../streaming/jobs/Job'
import { PlantTree } from '../../../streaming/PlantTree'
import type { Built, Tile } from '../../../streaming/Tile'
import { MAX_ZOOM_BEHIND, type Viewpoint } from '../../../streaming/Viewpoint'

/** A tile that has rows for meshes holds about this many trees at most, and is no larger than this level. */
const MAX_MESH_TREES = 1500
const MAX_MESH_LEVEL = 9
/** Tiles for meshes are fetched when the viewer is within this multiple of the distance at which meshes start. */
const PREFETCH = 1.5

/**
 * The tiles of a plant that has impostors. A large tile holds the trees of lowest rank, so a dense wood is thinned and
 * scattered trees are all kept. Near the viewer, tiles are small and also hold the rows that meshes are drawn from.
 */
export class TreeTiles extends PlantTree<TreeTileData> {
  /** The apparent metres at which the largest tree's mesh ends. */
  meshRange = 0

  constructor(world: World, name: string) {
    super(world, name, 'trees')
  }

  override jobFor(tile: Tile): Job {
    return { ...(super.jobFor(tile) as PlantJob), hasMeshes: this.hasMeshes(tile) }
  }

  protected override isInRange(tile: Tile, view: Viewpoint): boolean {
    if (!super.isInRange(tile, view)) return false
    // The range can be kilometres longer than the ground that is drawn.
    return this.measureOnMap(tile, view).distance < view.viewDistance
  }

  protected override wantsChild(parent: Tile, child: Tile, view: Viewpoint): boolean {
    if (super.wantsChild(parent, child, view)) return true
    if (this.hasMeshes(parent)) return false
    const { metrics } = this
    const bounds = this.bounds.setFromBox(child)
    const range = PREFETCH * this.meshRange
    metrics.slack = 0
    const isInView = metrics.measureOutside(bounds, view.planes).outside <= this.plantSize
    const { distance, apparent } = metrics.measureDistance(bounds, view, isInView)
    // To an orthographic camera every tile looks equally near, including those far outside its picture.
    return apparent < range && (isInView || distance < range * view.detail * MAX_ZOOM_BEHIND)
  }

  protected override hasWrongLimit(tile: Tile, built: Built<TreeTileData>, isToBeDrawn: boolean): boolean {
    const lacksRows = built.data.count > 0 && built.data.rows.length === 0 && this.hasMeshes(tile)
    return lacksRows || super.hasWrongLimit(tile, built, isToBeDrawn)
  }

  private hasMeshes({ level }: Tile): boolean {
    return level <= MAX_MESH_LEVEL && 4 ** level * this.thinning.density <= Math.min(MAX_MESH_TREES, this.plantsPerTile)
  }
}
