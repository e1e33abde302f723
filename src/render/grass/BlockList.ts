import { saturate } from '../../core/scalar'
import { BLADE_WORDS, ORDER_SHIFT, ORDER_STEPS } from '../../streaming/jobs/bladeRecord'
import { BLOCKS, BLOCKS_ACROSS, quarterOf } from '../../streaming/jobs/blocks'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import type { Planes, Viewpoint } from '../../streaming/Viewpoint'
import { DepthOrder } from '../DepthOrder'
import { SlackView } from '../SlackView'
import type { Slot } from './BladePool'
import type { GrassLook } from './GrassLook'

/** Each finer form is drawn this many times nearer, as in `blades.vert.glsl`. */
const DETAIL_STEP = 2.6

/** A block's first blades, to be drawn. */
export class Run {
  slot!: Slot
  layer = 0
  block = 0
  count = 0
  minX = 0.5
  minZ = 0.5
  side = 0.5
  /** How many steps finer than the simplest its form must be. */
  detail = 0
}

/** How many of a block's blades come before the cut. */
function countBelow({ records, starts, limit }: BladeTile, block: number, cut: number): number {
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

  constructor(
    private readonly view: Viewpoint,
    /** Whether the list must stay complete while the camera moves a little. */
    private readonly hasSlack: boolean,
  ) {}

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

  /** Adds a tile's blocks that are inside the planes or, without any, that are near enough to cast shadows. */
  addTile(slot: Slot, look: GrassLook, layer: number, planes: Planes | undefined): void {
    const { view } = this
    const { thinning, handover } = look
    const { region, quarters } = slot.tile
    const side = (region.maxX - region.minX) / BLOCKS_ACROSS
    const up = look.tallest * slot.data.tallest
    const down = look.isTilted ? up : 0
    const out = up * (look.isTilted ? 1 : 0.75) + look.widest
    for (let block = 0; block < BLOCKS; block++) {
      const low = slot.spans[block * 2]
      const high = slot.spans[block * 2 + 1]
      if (low > high || !(quarters & (1 << quarterOf(block)))) continue
      const minX = region.minX + (block % BLOCKS_ACROSS) * side
      const minZ = region.minZ + Math.floor(block / BLOCKS_ACROSS) * side
      const nearest = view.distanceToBox(minX, low, minZ, minX + side, high, minZ + side)
      const across = 1.5 * side + high - low
      if (nearest + across < handover[0]) continue
      const margin = this.hasSlack ? SlackView.margin(nearest + across) : 0
      const isSeen = planes
        ? planes.seesBox(minX - out, low - down, minZ - out, minX + side + out, high + up, minZ + side + out, margin)
        : nearest < look.setting.props.shadowDistance!
      if (!isSeen) continue

      const apparent = view.apparent(this.hasSlack ? Math.max(0, nearest - SlackView.margin(0)) : nearest)
      const left = saturate((handover[3] - nearest) / (handover[3] - handover[2]))
      const cut = thinning.cut(
        apparent,
        view.rangeShare(minX, low, minZ, minX + side, high, minZ + side, thinning.reach),
      )
      const count = countBelow(slot.data, block, Math.min(cut * left * left * (3 - 2 * left), thinning.density))
      if (count === 0) continue
      const run = (this.runs[this.order.add(nearest)] ??= new Run())
      run.slot = slot
      run.layer = layer
      run.block = block
      run.count = count
      run.minX = minX
      run.minZ = minZ
      run.side = side
      run.detail = Math.max(0, Math.ceil(Math.log(look.simpleFrom / (apparent + 1e-6)) / Math.log(DETAIL_STEP)))
    }
  }
}
