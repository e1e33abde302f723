import type { CameraView } from '../../engine/view/CameraView'
import { DepthOrder } from '../../engine/view/DepthOrder'
import { SLACK_METRES, SLACK_WIDENING } from '../../engine/view/SortThreshold'
import { Bounds } from '../../streaming/Bounds'
import { BLADE_WORDS, ORDER_SHIFT, ORDER_STEPS } from '../../streaming/jobs/bladeRecord'
import { BLOCKS } from '../../streaming/jobs/blocks'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import { LodMetrics } from '../../streaming/LodMetrics'
import type { Planes } from '../../streaming/Viewpoint'
import type { BladeAllocation } from './BladeAllocation'
import type { GrassLook } from './GrassLook'
import { GrazingAngleLod } from './GrazingAngleLod'

/** Each finer level of detail starts this many times nearer. It must match `blades.vert.glsl`. */
export const DETAIL_STEP = 2.6

/** A range of blades to draw: the first `count` of one block. */
export class Run {
  allocation!: BladeAllocation
  layer = 0
  block = 0
  count = 0
  /** The level of detail, where 0 is the simplest. */
  detail = 0
}

/** Counts a block's blades whose order is below the thinning's cut. They are sorted, so this is a binary search. */
function countBelow({ records, starts, limit }: BladeTile, block: number, { cut }: LodMetrics): number {
  const code = Math.sqrt(cut / limit) * ORDER_STEPS - 0.5
  let low = starts[block]
  let high = starts[block + 1]
  while (low < high) {
    const middle = (low + high) >> 1
    if (records[middle * BLADE_WORDS] >>> ORDER_SHIFT < code) low = middle + 1
    else high = middle
  }
  return low - starts[block]
}

/** The blocks that a pass draws, nearest first, each cut to the blades that can show at its distance. */
export class BlockList {
  private readonly order = new DepthOrder()
  private readonly runs: Run[] = []
  private readonly roots = new Bounds()
  /** The roots' bounds, grown by how far the blades reach from them. */
  private readonly blades = new Bounds()
  private readonly metrics = new LodMetrics()
  private readonly grazing: GrazingAngleLod

  constructor(
    private readonly view: CameraView,
    /** Whether the list must stay complete while the camera moves a little. */
    private readonly hasSlack: boolean,
  ) {
    this.grazing = new GrazingAngleLod(view)
    if (hasSlack) this.metrics.slack = SLACK_METRES
  }

  get length(): number {
    return this.order.count
  }

  clear(): void {
    this.order.count = 0
  }

  sort(): void {
    this.order.sort()
  }

  at(place: number): Run {
    return this.runs[this.order.at(place)]
  }

  /**
   * Adds a tile's blocks that are inside the frustum planes. Without planes, it adds those near enough to cast shadows.
   */
  addTile(allocation: BladeAllocation, look: GrassLook, layer: number, planes: Planes | undefined): void {
    const { roots } = this
    allocation.getBounds(roots)
    if (!this.isWanted(allocation, look, planes)) return
    for (let block = 0; block < BLOCKS; block++)
      if (allocation.getBlockBounds(block, roots) && this.isWanted(allocation, look, planes))
        this.addBlock(allocation, block, look, layer)
  }

  /** Whether any blade whose root is in `roots` could be drawn. */
  private isWanted(allocation: BladeAllocation, look: GrassLook, planes: Planes | undefined): boolean {
    const { roots, blades, metrics } = this
    metrics.measureDistance(roots, this.view.viewpoint)
    const furthest = metrics.distance + 1.5 * (roots.maxX - roots.minX) + roots.high - roots.low
    if (furthest < look.handover[0]) return false
    if (!planes) return metrics.distance < look.input.props.shadowDistance!
    const height = look.tallest * allocation.data.tallest
    const sideways = height * (look.isTilted ? 1 : 0.75) + look.widest
    blades.minX = roots.minX - sideways
    blades.minZ = roots.minZ - sideways
    blades.maxX = roots.maxX + sideways
    blades.maxZ = roots.maxZ + sideways
    blades.low = roots.low - (look.isTilted ? height : 0)
    blades.high = roots.high + height
    const slack = this.hasSlack ? SLACK_METRES + SLACK_WIDENING * furthest : 0
    const margin = slack + (look.input.options.hooks?.margin ?? 0)
    if (metrics.measureOutside(blades, planes).outside > margin) return false
    // No blade reaches the corners of that box, since it cannot stand at its full height and lean all the way out.
    return metrics.measureOutside(roots, planes).outside <= height + look.widest + margin
  }

  private addBlock(allocation: BladeAllocation, block: number, look: GrassLook, layer: number): void {
    const { thinning, handover } = look
    const metrics = thinning.thin(this.metrics.measureRange(this.roots, this.view.viewpoint, thinning))
    this.grazing.thin(metrics, this.roots, allocation, block, look)
    const left = Math.min(Math.max((handover[3] - metrics.distance) / (handover[3] - handover[2]), 0), 1)
    metrics.cut = Math.min(metrics.cut * left * left * (3 - 2 * left), thinning.density)
    const count = countBelow(allocation.data, block, metrics)
    if (count === 0) return
    const run = (this.runs[this.order.add(metrics)] ??= new Run())
    run.allocation = allocation
    run.layer = layer
    run.block = block
    run.count = count
    run.detail =
      Math.max(0, Math.ceil(Math.log(look.simpleFrom / (metrics.apparent + 1e-6)) / Math.log(DETAIL_STEP))) | 0
  }
}
