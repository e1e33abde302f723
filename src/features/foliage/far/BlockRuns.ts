import { Vector3 } from 'three'
import type { RenderContext } from '../../../engine/RenderContext'
import type { CameraView } from '../../../engine/view/CameraView'
import { Bounds } from '../../../streaming/Bounds'
import { Row } from '../../../streaming/jobs/buildInstances'
import { LodMetrics } from '../../../streaming/LodMetrics'
import { TreeOcclusion } from './occlusion/TreeOcclusion'
import { TreeSpan, type RunList } from './RunList'
import type { TreeAllocation } from './TreeAllocation'
import type { TreeParts } from './TreeParts'

/** One in this many hidden trees is drawn all the same, so that the last gaps in the nearer crowns show no sky. */
export const BACKDROP_EVERY = 8
/** An impostor starts to fade in at this share of the distance at which its mesh ends. */
const FADE_START = 0.89
/** Near blocks are too wide to be hidden from side to side, so up to this multiple of the meshes' range trees are tested singly. */
const SINGLY_UNTIL = 1.6
/** A thinned wood's trees are at most this many times wider. It must match `impostor.vert.glsl`. */
export const MAX_WIDENING = 3

/** Turns blocks of trees into runs of impostors for one camera, without the parts that nearer trees hide. */
export class BlockRuns {
  occlusion!: TreeOcclusion
  private readonly span = new TreeSpan()
  private readonly bounds = new Bounds()
  private readonly root = new Vector3()
  private readonly metrics = new LodMetrics()

  constructor(
    private readonly trees: TreeParts,
    private readonly view: CameraView,
    private readonly context: RenderContext,
  ) {}

  /** Call it before adding blocks. It returns a number that changes whenever they must be added again. */
  update(): number {
    this.occlusion = TreeOcclusion.of(this.view, this.context)
    return this.occlusion.revision
  }

  get canBeHidden(): boolean {
    return !this.occlusion.grid.isEmpty && !this.trees.layer.materialOptions.hooks
  }

  /** Whether a tile's trees are tested one by one at the measured distance. */
  testsSingly({ data }: TreeAllocation, { apparent }: LodMetrics): boolean {
    const { detail, layer } = this.trees
    const meshRange = (detail.meshEnd * layer.radius * data.largest) / 0.85
    return this.canBeHidden && data.rows.length > 0 && apparent < SINGLY_UNTIL * meshRange
  }

  /** Adds the first `count` trees of a block to a list. */
  add(list: RunList, allocation: TreeAllocation, block: number, count: number): void {
    const { bounds, span, occlusion } = this
    const { detail, layer } = this.trees
    const { starts, largest } = allocation.data
    list.trees += count
    allocation.getBlockBounds(block, bounds)
    if (this.testsSingly(allocation, this.metrics.measureDistance(bounds, this.view.viewpoint))) {
      for (let tree = starts[block]; tree < starts[block] + count; tree++) this.addTree(list, allocation, tree)
      return
    }
    bounds.high += Math.max(detail.top, layer.radius) * largest
    bounds.minX -= detail.spread * largest
    bounds.minZ -= detail.spread * largest
    bounds.maxX += detail.spread * largest
    bounds.maxZ += detail.spread * largest
    span.set(starts[block], count)
    if (!this.canBeHidden || !occlusion.hidesImpostors(bounds))
      return list.add(allocation, span, this.context.environment.anchor)
    // The trees are sorted by rank, so the first few are spread evenly over the block.
    span.whole = Math.ceil(count / BACKDROP_EVERY)
    this.addAroundHidden(list, allocation)
  }

  /** Adds a tree's impostor, and the piece of it that stands in for the hidden leaves of its mesh. */
  private addTree(list: RunList, allocation: TreeAllocation, tree: number): void {
    const { bounds, metrics, span, occlusion, trees, view } = this
    const { meshEnd } = trees.detail
    const { rows } = allocation.data
    const size = trees.layer.radius * rows[tree * Row.length + Row.scale]
    bounds.setFromPoint(allocation.getRoot(tree, this.root, true))
    metrics.measureDistance(bounds, view.viewpoint).measureOutside(bounds, view.frustum.planes)
    const sizes = (metrics.apparent / size) * (0.85 + 0.3 * rows[tree * Row.length + Row.random])
    if (metrics.outside > Math.max(size, MAX_WIDENING * trees.detail.spread * allocation.data.largest)) return
    if (sizes > FADE_START * meshEnd) {
      span.set(tree, 1)
      this.addSingle(list, allocation)
    }
    if (sizes >= meshEnd || !occlusion.hidesLeaves(trees, allocation, tree)) return
    span.set(tree, 1).isStandIn = true
    span.shown.from = occlusion.grid.hidden.from
    span.shown.to = occlusion.grid.hidden.to
    this.addSingle(list, allocation)
  }

  private addSingle(list: RunList, allocation: TreeAllocation): void {
    const { span, occlusion } = this
    span.whole = span.isStandIn ? 0 : 1
    if (span.first % BACKDROP_EVERY === 0 || !occlusion.hidesImpostor(this.trees, allocation, span.first))
      return list.add(allocation, span, this.context.environment.anchor)
    span.whole = 0
    this.addAroundHidden(list, allocation)
  }

  /** Adds what `span` shows below the hidden slopes, and what it shows above them. */
  private addAroundHidden(list: RunList, allocation: TreeAllocation): void {
    const { span } = this
    const { first, count, whole, shown } = span
    const { hidden } = this.occlusion.grid
    const { anchor } = this.context.environment
    const top = shown.to
    shown.to = Math.min(hidden.from, top)
    if (shown.from >= shown.to) span.count = whole
    list.add(allocation, span, anchor)
    span.first = first + whole
    span.count = count - whole
    span.whole = 0
    shown.from = Math.max(hidden.to, shown.from)
    shown.to = top
    if (shown.from < shown.to) list.add(allocation, span, anchor)
  }
}
