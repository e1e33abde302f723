import { mix, saturate } from '../../core/scalar'
import { FINEST_GROUND } from '../../streaming/DrawnGround'
import { BLOCKS, BLOCKS_ACROSS, quarterOf } from '../../streaming/jobs/blocks'
import { Row, type InstanceTile } from '../../streaming/jobs/buildInstances'
import { SHRINK_BAND } from '../../streaming/Thinning'
import type { Tile } from '../../streaming/Tile'
import type { Planes } from '../../streaming/Viewpoint'
import type { Field } from '../Field'
import { SlackView } from '../SlackView'
import { Instance } from './Batch'
import type { Target } from './DrawPlan'
import type { FoliagePlot } from './FoliagePlot'

/** Distances, in units of the plant's radius. Each further level of detail starts three times as far off. */
const SECOND_LEVEL_FROM = 8
/** How far outside the view a plant can stand and still throw its shadow in, under a low sun. */
const SHADOW_REACH = 7
const MOST_GROWTH = 1.35

/** Picks the plants of one `<Foliage>` that show, and writes each into the batches of its level of detail. */
export class Gatherer {
  /** The plants in view at the last gathering, and their triangles. */
  plants = 0
  triangles = 0
  private readonly instance = new Float32Array(Instance.length)
  private planes!: Planes
  private isInView = true

  constructor(
    readonly plot: FoliagePlot,
    private readonly targets: Target[][][],
    private readonly field: Field,
  ) {
    this.instance[15] = 1
  }

  /** The plants inside the planes, or else those just outside, whose shadows may fall in. */
  gather(planes: Planes, isInView: boolean): void {
    this.planes = planes
    this.isInView = isInView
    if (isInView) this.plants = this.triangles = 0
    for (const tile of this.plot.tree.drawn) this.gatherTile(tile)
  }

  private slackAt(distance: number): number {
    return this.plot.pass.alphaBlend ? SlackView.margin(distance) : 0
  }

  private gatherTile(tile: Tile<InstanceTile>): void {
    const { view, ground } = this.field
    const { thinning } = this.plot.tree
    const { data } = tile.resident!
    const { region } = tile
    const margin =
      this.plot.radius * data.largest * (this.isInView ? MOST_GROWTH : SHADOW_REACH) + this.slackAt(thinning.reach)
    if (data.count === 0 || !this.planes.sees(tile, margin)) return
    const isSeated = ground.keyUnder(region) === FINEST_GROUND
    const side = (region.maxX - region.minX) / BLOCKS_ACROSS
    for (let block = 0; block < BLOCKS; block++) {
      const minX = region.minX + (block % BLOCKS_ACROSS) * side
      const minZ = region.minZ + Math.floor(block / BLOCKS_ACROSS) * side
      const low = data.spans[block * 2]
      const high = data.spans[block * 2 + 1]
      if (low > high || !(tile.quarters & (1 << quarterOf(block)))) continue
      if (!this.planes.seesBox(minX, low, minZ, minX + side, high, minZ + side, margin)) continue
      const apparent = view.apparent(view.distanceToBox(minX, low, minZ, minX + side, high, minZ + side))
      const cut = Math.min(
        thinning.density,
        thinning.cut(apparent, view.rangeShare(minX, low, minZ, minX + side, high, minZ + side, thinning.reach)),
      )
      const end = data.starts[block + 1] * Row.length
      for (let at = data.starts[block] * Row.length; at < end && data.rows[at + Row.order] <= cut; at += Row.length)
        this.gatherPlant(tile, at, isSeated)
    }
  }

  private gatherPlant(tile: Tile<InstanceTile>, at: number, isSeated: boolean): void {
    const { view, ground, anchor } = this.field
    const { instance, planes, isInView } = this
    const { thinning } = this.plot.tree
    const { rows } = tile.resident!.data
    const x = tile.region.minX + rows[at + Row.x]
    const z = tile.region.minZ + rows[at + Row.z]
    const y = isSeated ? rows[at + Row.y] : ground.heightAt(x, z, rows[at + Row.y])
    const size = this.plot.radius * rows[at + Row.scale]
    const distance = view.distanceToBox(x, y, z, x, y, z)
    if (planes.seesBox(x, y, z, x, y, z, size * MOST_GROWTH + this.slackAt(distance)) !== isInView) return
    if (!isInView && !planes.seesBox(x, y, z, x, y, z, size * SHADOW_REACH)) return

    const apparent = view.apparent(distance)
    const cut = thinning.cut(apparent, view.rangeShare(x, y, z, x, y, z, thinning.reach))
    const growth = saturate((cut - rows[at + Row.order]) / (SHRINK_BAND * cut + 1e-12))
    if (growth < 0.02) return
    // The survivors grow a little, to keep the look of the patch.
    this.describe(
      rows,
      at,
      growth * Math.min(MOST_GROWTH, Math.max(1, 1 / Math.sqrt(Math.sqrt(thinning.share(apparent))))),
      size,
    )
    instance[12] = x - anchor.x
    instance[13] = y
    instance[14] = z - anchor.z

    // Each plant changes level at its own distance, so that no ring forms.
    const radii = (apparent / size) * (0.85 + 0.3 * rows[at + Row.random])
    const levels = this.targets[rows[at + Row.variant] % this.targets.length]
    let level = 0
    for (let from = SECOND_LEVEL_FROM; radii > from && level < levels.length - 1; from *= 3) level++
    for (const target of levels[level]) {
      this.dress(rows, at, target)
      target.batch.add(instance, distance, isInView)
      if (isInView) this.triangles += target.corners / 3
    }
    if (isInView) this.plants++
  }

  private describe(rows: Float32Array, at: number, scale: number, size: number): void {
    const { instance } = this
    for (let axis = 0; axis < 3; axis++) {
      for (let part = 0; part < 3; part++)
        instance[axis * 4 + part] = rows[at + Row.axes + axis * 3 + part] * scale * (this.plot.props.modelScale ?? 1)
      instance[Instance.wind + axis] = rows[at + Row.wind + axis]
    }
    instance[Instance.wind + 3] = Number(this.plot.props.wind?.center === 'ground')
    const follows = !Number.isNaN(rows[at + Row.slope])
    instance[Instance.stance] = follows ? rows[at + Row.slope] : 0
    instance[Instance.stance + 1] = follows ? rows[at + Row.slope + 1] : 0
    instance[Instance.stance + 2] = Number(follows)
    instance[Instance.stance + 3] = size * scale
    instance[Instance.tint + 3] = rows[at + Row.shade]
    instance[Instance.shape + 2] = rows[at + Row.facing]
    instance[Instance.shape + 3] = this.plot.tree.thinning.reach
  }

  private dress(rows: Float32Array, at: number, { color, first, corners }: Target): void {
    const { instance } = this
    const { tints } = this.plot
    const place = rows[at + Row.tone] * (tints.length - 1)
    const from = tints[Math.floor(place)]
    const to = tints[Math.ceil(place)]
    instance[Instance.tint] = rows[at + Row.paint] * color.r * mix(from.r, to.r, place % 1)
    instance[Instance.tint + 1] = rows[at + Row.paint + 1] * color.g * mix(from.g, to.g, place % 1)
    instance[Instance.tint + 2] = rows[at + Row.paint + 2] * color.b * mix(from.b, to.b, place % 1)
    instance[Instance.shape] = first
    instance[Instance.shape + 1] = corners
  }
}
