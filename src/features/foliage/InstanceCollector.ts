import { Vector3 } from 'three'
import type { RenderContext } from '../../engine/RenderContext'
import type { CameraView } from '../../engine/view/CameraView'
import { SLACK_METRES, SLACK_WIDENING } from '../../engine/view/SortThreshold'
import { Bounds } from '../../streaming/Bounds'
import { BLOCKS } from '../../streaming/jobs/blocks'
import { Row } from '../../streaming/jobs/buildInstances'
import { LodMetrics } from '../../streaming/LodMetrics'
import { SHRINK_BAND } from '../../streaming/Thinning'
import type { Planes } from '../../streaming/Viewpoint'
import { Instance, type Batch } from './Batch'
import type { DrawTarget } from './DrawPlan'
import type { FoliagePlantLayer } from './FoliagePlantLayer'
import { InstanceTile } from './InstanceTile'

/** The second level of detail starts at this many plant radii. Each further level starts three times as far off. */
export const SECOND_LEVEL_FROM = 8
/** A level fades out over this share of the distance at which it ends. It must match `impostor.vert.glsl`. */
export const FADE_BAND = 0.1
/** A plant this many radii outside the view can still cast its shadow into it under a low sun. */
export const SHADOW_REACH = 7
export const MAX_GROWTH = 1.35
export const MIN_GROWTH = 0.02

/** Picks the plants of one `<Foliage>` that show, and writes each into the batches of its level of detail. */
export class InstanceCollector {
  /** The plants in view at the last gathering, and their triangles. */
  plants = 0
  triangles = 0
  /** How many of each variant's last levels only cast shadows. */
  protected readonly casterLevels: number = 0
  /** The plant radii at which the last mesh ends. */
  protected meshEnd = Infinity
  /** For the plant that is being added: what multiplies its size, and the share of its pixels that its range leaves. */
  protected growth = 1
  protected presence = 1
  protected readonly instance = new Float32Array(Instance.length)
  protected readonly bounds = new Bounds()
  protected readonly metrics = new LodMetrics()
  protected readonly root = new Vector3()
  protected planes!: Planes
  private isInView = true

  constructor(
    readonly layer: FoliagePlantLayer,
    protected readonly targets: DrawTarget[][][],
    private readonly batches: readonly Batch[],
    protected readonly view: CameraView,
    protected readonly context: RenderContext,
  ) {
    this.instance[15] = 1
  }

  /**
   * Collects the plants inside the frustum planes or, if `isInView` is false, those just outside that may cast shadows
   * in.
   */
  gather(planes: Planes, isInView: boolean): void {
    this.planes = planes
    this.isInView = isInView
    if (isInView) this.plants = this.triangles = 0
    for (const tile of this.layer.tree.drawn) this.gatherTile(InstanceTile.of(tile, this.context.environment.ground))
  }

  private gatherTile(tileInstances: InstanceTile): void {
    const view = this.view.viewpoint
    const { bounds, metrics, planes, layer } = this
    const { thinning } = layer.tree
    const { rows, starts, largest } = tileInstances.data
    const slack = layer.materialOptions.alphaBlend ? SLACK_METRES + SLACK_WIDENING * thinning.reach : 0
    const margin =
      layer.radius * largest * (this.isInView ? MAX_GROWTH : SHADOW_REACH) +
      slack +
      (layer.materialOptions.hooks?.margin ?? 0)
    if (metrics.measureOutside(tileInstances.getBounds(bounds), planes).outside > margin) return
    for (let block = 0; block < BLOCKS; block++) {
      if (!tileInstances.getBlockBounds(block, bounds) || metrics.measureOutside(bounds, planes).outside > margin)
        continue
      metrics.measureDistance(bounds, view).measureRange(bounds, view, thinning)
      const cut = Math.min(thinning.density, thinning.thin(metrics).cut)
      for (let plant = starts[block]; plant < starts[block + 1] && rows[plant * Row.length + Row.order] <= cut; plant++)
        this.gatherPlant(tileInstances, plant)
    }
  }

  private gatherPlant(tileInstances: InstanceTile, plant: number): void {
    const view = this.view.viewpoint
    const { isInView } = this
    const { thinning } = this.layer.tree
    const { rows } = tileInstances.data
    const at = plant * Row.length
    const bounds = this.bounds.setFromPoint(tileInstances.getRoot(plant, this.root))
    const metrics = this.metrics.measureOutside(bounds, this.planes).measureDistance(bounds, view)
    const size = this.layer.radius * rows[at + Row.scale]
    const slack = this.layer.materialOptions.alphaBlend ? SLACK_METRES + SLACK_WIDENING * metrics.distance : 0
    const outside = metrics.outside - (this.layer.materialOptions.hooks?.margin ?? 0)
    const isSeen = outside <= size * MAX_GROWTH + slack
    if (isSeen !== isInView || (!isInView && outside > size * SHADOW_REACH)) return
    thinning.thin(metrics.measureRange(bounds, view, thinning))
    const growth = Math.min((metrics.cut - rows[at + Row.order]) / (SHRINK_BAND * metrics.cut + 1e-12), 1)
    if (growth < MIN_GROWTH) return
    // The plants that remain after thinning grow a little, so that the patch looks as full as before.
    this.growth = growth * Math.min(MAX_GROWTH, Math.max(1, 1 / Math.sqrt(Math.sqrt(metrics.share))))
    this.writeSharedAttributes(rows, at)
    this.addLevels(rows, at)
  }

  /** Adds the level that suits the plant's size on screen, and the next one too while they cross-fade. */
  protected addLevels(rows: Float32Array, at: number): void {
    const { instance, metrics, layer, meshEnd, presence } = this
    // Each plant changes level at its own distance, so that no ring forms.
    const radii = (metrics.apparent / (layer.radius * rows[at + Row.scale])) * (0.85 + 0.3 * rows[at + Row.random])
    const levels = this.targets[rows[at + Row.variant] % this.targets.length]
    const count = levels.length - this.casterLevels
    let level = -1
    let end = 0
    while (radii >= end && ++level < count - 1)
      end = Math.min(SECOND_LEVEL_FROM * 3 ** level, meshEnd * ((level + 1) / count) ** 1.3)
    if (level === count - 1) end = meshEnd
    const fade = layer.crossFades ? Math.max(1 + (radii / end - 1) / FADE_BAND, 0) : 0

    if (layer.materialOptions.alphaBlend) metrics.measureDistance(this.bounds, this.view.sortOrigin)
    if (this.isInView) this.plants++
    instance[Instance.fade] = presence < 1 ? presence - 1 : fade
    if (layer.materialOptions.alphaBlend) instance[Instance.fade] = layer.tree.thinning.reach
    this.triangles += this.addParts(levels[level], rows, at)
    if (fade === 0 || presence < 1 || level === count - 1 || !this.isInView) return
    instance[Instance.fade] = fade - 1
    this.triangles += this.addParts(levels[level + 1], rows, at)
  }

  /** Returns the number of triangles that it has added to the view. */
  protected addParts(targets: DrawTarget[], rows: Float32Array, at: number): number {
    const { instance } = this
    let corners = 0
    for (const target of targets) {
      this.writeTint(rows, at, target)
      for (let done = 0; done < target.corners; done += target.cornersPerInstance) {
        instance[Instance.shape] = target.first + done + rows[at + Row.variant] / 128
        instance[Instance.shape + 1] = target.corners - done
        this.batches[target.draw].add(instance, this.metrics, this.isInView)
      }
      corners += target.corners
    }
    return this.isInView ? corners / 3 : 0
  }

  /** Writes the attributes that all the parts of a plant share. */
  protected writeSharedAttributes(rows: Float32Array, at: number): void {
    const { instance, root, growth: scale } = this
    const { anchor } = this.context.environment
    instance[12] = root.x - anchor.x
    instance[13] = root.y
    instance[14] = root.z - anchor.z
    for (let axis = 0; axis < 3; axis++) {
      for (let part = 0; part < 3; part++)
        instance[axis * 4 + part] = rows[at + Row.axes + axis * 3 + part] * scale * (this.layer.props.modelScale ?? 1)
      instance[Instance.wind + axis] = rows[at + Row.wind + axis]
    }
    instance[Instance.wind + 3] = Number(this.layer.props.wind?.center === 'ground')
    const follows = !Number.isNaN(rows[at + Row.slope])
    instance[Instance.stance] = follows ? rows[at + Row.slope] : 0
    instance[Instance.stance + 1] = follows ? rows[at + Row.slope + 1] : 0
    instance[Instance.stance + 2] = Number(follows)
    instance[Instance.stance + 3] = this.layer.radius * rows[at + Row.scale] * scale
    instance[Instance.tint + 3] = rows[at + Row.shade]
    instance[Instance.shape + 2] = rows[at + Row.facing]
  }

  private writeTint(rows: Float32Array, at: number, { color, isWood }: DrawTarget): void {
    const { instance } = this
    const { tints } = this.layer
    const place = rows[at + Row.tone] * (tints.length - 1)
    const from = tints[Math.floor(place)]
    const to = tints[Math.ceil(place)]
    const blend = place - Math.floor(place)
    instance[Instance.tint] = rows[at + Row.paint] * color.r * (from.r + (to.r - from.r) * blend)
    instance[Instance.tint + 1] = rows[at + Row.paint + 1] * color.g * (from.g + (to.g - from.g) * blend)
    instance[Instance.tint + 2] = rows[at + Row.paint + 2] * color.b * (from.b + (to.b - from.b) * blend)
    if (isWood) color.toArray(instance, Instance.tint)
  }
}
