import { Vector3 } from 'three'
import type { RenderContext } from '../../../../engine/RenderContext'
import type { CameraView } from '../../../../engine/view/CameraView'
import { Revisions } from '../../../../engine/view/Revisions'
import { Bounds } from '../../../../streaming/Bounds'
import { BLOCKS, BLOCKS_ACROSS } from '../../../../streaming/jobs/blocks'
import { readField, TreeField } from '../../../../streaming/jobs/treeRecord'
import { LodMetrics } from '../../../../streaming/LodMetrics'
import type { TreeAllocation } from '../TreeAllocation'
import type { TreeParts } from '../TreeParts'
import { GRID_REACH, OcclusionGrid, type Occluder } from './OcclusionGrid'

/**
 * The share of a row of the picture that may still show through the nearer trees, where a mesh's leaves give way to its
 * impostor, and where most impostors are left out. A sharper picture allows less.
 */
const LEAF_TOLERANCE = 0.1
const IMPOSTOR_TOLERANCE = 0.02
/** Trees hide others up to this many sizes away, and up to the share of their range at which they start to fade. */
const OCCLUDER_SIZES = 12
const OCCLUDER_RANGE = 0.75
/** A tree counts as upright while the fields of its lean stay this near their middle, which is about 15° each way. */
const UPRIGHT = 0.18

/** The plants of one terrain that have impostors. The trees of each hide those of all. */
export interface Wood {
  readonly plants: TreeParts[]
  /** Counts changes of the list, and of those plants' props and pictures. */
  revision: number
}

const woods = new WeakMap<RenderContext, Wood>()
const occlusions = new WeakMap<CameraView, TreeOcclusion>()

export function woodOf(context: RenderContext): Wood {
  if (!woods.has(context)) woods.set(context, { plants: [], revision: 0 })
  return woods.get(context)!
}

/** What the near trees hide from one camera. */
export class TreeOcclusion {
  readonly grid = new OcclusionGrid()
  /** Counts changes of the grid. */
  revision = 0
  private readonly root = new Vector3()
  private sharpness = 1
  private readonly filled = new Revisions()
  private readonly bounds = new Bounds()
  private readonly metrics = new LodMetrics()
  private readonly occluder: Occluder = { x: 0, y: 0, z: 0, radius: 0, height: 0, slices: new Float32Array(0) }

  private constructor(
    private readonly view: CameraView,
    private readonly context: RenderContext,
  ) {}

  /** Returns a view's occlusion, brought up to date. */
  static of(view: CameraView, context: RenderContext): TreeOcclusion {
    if (!occlusions.has(view)) occlusions.set(view, new TreeOcclusion(view, context))
    return occlusions.get(view)!.update()
  }

  get impostorTolerance(): number {
    return IMPOSTOR_TOLERANCE / this.sharpness
  }

  /** Finds the slopes in which the impostors within a box are hidden, and leaves them in `grid.hidden`. */
  hidesImpostors(bounds: Bounds): boolean {
    this.grid.tolerance = this.impostorTolerance
    return this.grid.findHidden(bounds)
  }

  /** The same for the impostor of one tree. */
  hidesImpostor(plant: TreeParts, allocation: TreeAllocation, tree: number): boolean {
    return this.encloseTree(plant, allocation, tree) && this.hidesImpostors(this.bounds)
  }

  /** The same for the leaves of one tree's mesh. The mesh and the impostor that stands in for them both ask this. */
  hidesLeaves(plant: TreeParts, allocation: TreeAllocation, tree: number): boolean {
    if (!plant.clipsLeaves || this.grid.isEmpty || !this.encloseTree(plant, allocation, tree)) return false
    this.grid.tolerance = LEAF_TOLERANCE / this.sharpness
    return this.grid.findHidden(this.bounds)
  }

  /** Sets `bounds` around the bulk of a tree. Returns false if it leans too far for that. */
  private encloseTree({ detail }: TreeParts, allocation: TreeAllocation, tree: number): boolean {
    const { records, largest } = allocation.data
    const bounds = this.bounds.setFromPoint(allocation.getRoot(tree, this.root, true))
    const reach = (detail.spread * largest * readField(records, tree, TreeField.wide)) / 2
    bounds.high += detail.top * largest * readField(records, tree, TreeField.tall)
    bounds.minX -= reach
    bounds.minZ -= reach
    bounds.maxX += reach
    bounds.maxZ += reach
    return isUpright(records, tree)
  }

  private update(): this {
    const { view, grid } = this
    const { ground, horizon, viewer } = this.context.environment
    const { plants, revision } = woodOf(this.context)
    let tiles = viewer.budget.revision
    for (const { tree } of plants) tiles += tree.drawnRevision
    this.sharpness = Math.max(view.viewpoint.zoom * view.viewpoint.detail, 1) ** 2
    // There is a horizon only for a plain perspective camera with nothing clipped away, which is what the grid needs too.
    const hasMoved = horizon !== undefined && grid.aim(view.eye, view.frustum.planes)
    if (!this.filled.haveChanged(tiles, revision, ground.revision, Number(horizon !== undefined)) && !hasMoved)
      return this
    this.revision++
    grid.clear()
    if (horizon) for (const plant of plants) this.addPlant(plant)
    grid.finish()
    return this
  }

  private addPlant(plant: TreeParts): void {
    const { bounds, metrics, grid } = this
    const { tree, layer } = plant
    const { viewpoint } = this.view
    if (!plant.profiles) return
    plant.syncPool()
    for (const tile of tree.drawn) {
      const allocation = plant.pool.allocations.get(tile)
      if (!allocation) continue
      const reach = Math.min(OCCLUDER_SIZES * layer.radius * allocation.data.largest, GRID_REACH)
      allocation.snapTo(this.context.environment.ground)
      if (metrics.measureDistance(allocation.getBounds(bounds), viewpoint).distance > reach) continue
      const diagonal = (Math.SQRT2 * (bounds.maxX - bounds.minX)) / BLOCKS_ACROSS
      for (let block = 0; block < BLOCKS; block++) {
        if (!allocation.getBlockBounds(block, bounds)) continue
        tree.thinning.thin(metrics.measureDistance(bounds, viewpoint).measureRange(bounds, viewpoint, tree.thinning))
        if (metrics.distance > reach || metrics.range + diagonal / tree.thinning.reach > OCCLUDER_RANGE) continue
        if (bounds.high + layer.radius * allocation.data.largest < grid.eye.y) continue
        if (metrics.distance > 0 && !grid.overlaps(bounds)) continue
        const start = allocation.data.starts[block]
        const end = start + allocation.countBelow(block, metrics)
        for (let index = start; index < end; index++) this.addTree(plant, allocation, index)
      }
    }
  }

  private addTree({ profiles, layer }: TreeParts, allocation: TreeAllocation, tree: number): void {
    const { occluder, root } = this
    const { records, largest } = allocation.data
    if (!isUpright(records, tree)) return
    const variant = Math.round(63 * readField(records, tree, TreeField.variant)) % profiles!.length
    const { outline, slices } = profiles![variant]
    const scale = largest * (layer.props.modelScale ?? 1)
    const tall = scale * readField(records, tree, TreeField.tall)
    allocation.getRoot(tree, root, true)
    occluder.height = 2 * tall * outline.halfHeight * outline.frameHeight
    occluder.radius = scale * readField(records, tree, TreeField.wide) * outline.radius
    occluder.x = root.x
    occluder.y = root.y + tall * outline.middle - occluder.height / 2
    occluder.z = root.z
    occluder.slices = slices
    this.grid.add(occluder)
  }
}

function isUpright(records: Uint32Array, tree: number): boolean {
  return (
    Math.abs(readField(records, tree, TreeField.leanX) - 0.5) < UPRIGHT &&
    Math.abs(readField(records, tree, TreeField.leanZ) - 0.5) < UPRIGHT
  )
}
