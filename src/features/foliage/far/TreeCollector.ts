import { BLOCKS } from '../../../streaming/jobs/blocks'
import { Row } from '../../../streaming/jobs/buildInstances'
import type { Planes } from '../../../streaming/Viewpoint'
import { Instance } from '../Batch'
import { InstanceCollector } from '../InstanceCollector'
import { InstanceTile } from '../InstanceTile'
import { STEEPEST } from './occlusion/OcclusionGrid'
import { TreeOcclusion } from './occlusion/TreeOcclusion'
import type { TreeAllocation } from './TreeAllocation'
import type { TreeParts } from './TreeParts'

/** The wind moves a crown by at most this share of the tree's size. */
const SWAY = 0.12
/** Each tree ends at its own share of the range, and fades out over this much before. See `impostor.vert.glsl`. */
const EARLIEST_END = 0.78
const END_BAND = 0.03
/** A card goes if any of its corners is hidden, so the hidden heights stop short by half a card, in sizes of a tree. */
const HALF_CARD = 0.04
/** The lowest hidden height is a whole number of these steps of a tree's size. It must match `leaf.vert.glsl`. */
const HEIGHT_STEPS = 64

/** Picks the trees that are near enough to be meshes, and those that cast their shadows from meshes. */
export class TreeCollector extends InstanceCollector {
  protected override readonly casterLevels = 1
  private occlusion!: TreeOcclusion

  override gather(planes: Planes, isInView: boolean): void {
    // Casters have batches of their own, which are filled together with those in view.
    if (!isInView) return
    const { bounds, metrics, layer } = this
    const { tree, detail, pool } = layer.far as TreeParts
    this.occlusion = TreeOcclusion.of(this.view, this.context)
    this.planes = planes
    this.plants = this.triangles = 0
    this.meshEnd = detail.meshEnd
    for (const tile of tree.drawn) {
      const { rows, starts, largest } = tile.resident!.data
      const range = (detail.meshEnd * layer.radius * largest) / 0.85
      if (rows.length === 0) continue
      const instances = InstanceTile.of(tile, this.context.environment.ground)
      const allocation = pool.allocations.get(tile)
      for (let block = 0; block < BLOCKS; block++) {
        if (!instances.getBlockBounds(block, bounds)) continue
        if (metrics.measureDistance(bounds, this.view.viewpoint).apparent > range) continue
        for (let plant = starts[block]; plant < starts[block + 1]; plant++)
          this.gatherTree(instances, allocation, plant)
      }
    }
  }

  private gatherTree(instances: InstanceTile, allocation: TreeAllocation | undefined, plant: number): void {
    const { layer, instance } = this
    const { tree, detail } = layer.far as TreeParts
    const view = this.view.viewpoint
    const { rows } = instances.data
    const at = plant * Row.length
    const bounds = this.bounds.setFromPoint(instances.getRoot(plant, this.root))
    const metrics = this.metrics.measureDistance(bounds, view)
    const size = layer.radius * rows[at + Row.scale]
    const radii = (metrics.apparent / size) * (0.85 + 0.3 * rows[at + Row.random])
    if (radii >= detail.meshEnd) return
    const end = EARLIEST_END + (1 - EARLIEST_END) * rows[at + Row.random]
    this.presence = Math.min((end - metrics.measureRange(bounds, view, tree.thinning).range) / END_BAND, 1)
    if (this.presence <= 0) return
    this.writeSharedAttributes(rows, at)

    const { horizon } = this.context.environment
    this.encloseTree(rows, at)
    const outside = metrics.measureOutside(bounds, this.planes).outside
    if (outside <= 0 && !horizon?.hides(bounds) && this.clipLeaves(allocation, plant)) this.addLevels(rows, at)
    const casts = radii < detail.casterEnd && this.presence > 0.5 && this.context.backend.hasShadows
    if (!casts) return
    const levels = this.targets[rows[at + Row.variant] % this.targets.length]
    instance[Instance.fade] = 0
    this.addParts(levels[levels.length - 1], rows, at)
  }

  /**
   * Tells the shader of the coarser meshes between which heights it can leave the leaves out. Returns false if the whole
   * tree is hidden, and so is left to its impostor.
   */
  private clipLeaves(allocation: TreeAllocation | undefined, plant: number): boolean {
    const { instance, layer, occlusion, root } = this
    if (!allocation || !occlusion.hidesLeaves(layer.far as TreeParts, allocation, plant)) return true
    const { eye, hidden } = occlusion.grid
    const run = Math.sqrt((root.x - eye.x) ** 2 + (root.z - eye.z) ** 2)
    const size = instance[Instance.stance + 3]
    const from = Math.max((eye.y + hidden.from * run - root.y) / size + HALF_CARD, 0)
    const to = Math.min((eye.y + hidden.to * run - root.y) / size - HALF_CARD, 0.999)
    if (from < to) instance[Instance.shape + 2] = -Math.ceil(from * HEIGHT_STEPS) - to
    return hidden.from > -STEEPEST || hidden.to < STEEPEST
  }

  /** Grows `bounds` from the tree's root to the box around all of it. */
  private encloseTree(rows: Float32Array, at: number): void {
    const { bounds, layer } = this
    const { bottom, top, spread } = (layer.far as TreeParts).detail
    const axes = at + Row.axes
    const margin = SWAY * layer.radius * rows[at + Row.scale] + (layer.materialOptions.hooks?.margin ?? 0)
    for (let axis = 0; axis < 3; axis++) {
      const up = rows[axes + 3 + axis]
      const around = margin + spread * Math.sqrt(rows[axes + axis] ** 2 + rows[axes + 6 + axis] ** 2)
      const low = Math.min(up * bottom, up * top) - around
      const high = Math.max(up * bottom, up * top) + around
      if (axis === 0) {
        bounds.minX += low
        bounds.maxX += high
      } else if (axis === 1) {
        bounds.low += low
        bounds.high += high
      } else {
        bounds.minZ += low
        bounds.maxZ += high
      }
    }
  }
}
