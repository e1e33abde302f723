import type { Box } from '../earthworks/BoxTree'
import { hashText } from '../hash'
import { Shape } from '../layers/Shape'
import { ShapeTree } from '../layers/ShapeTree'
import { gradientNoise } from '../noise'
import type { LakePlan } from '../plan/EarthworksPlan'
import { ease, mix, saturate } from '../scalar'
import { LEAST_HALF_WIDTH, rimWidth, wanderAt, type WaterBody } from './WaterBody'

export class Lake implements WaterBody, Box {
  readonly minX: number
  readonly minZ: number
  readonly maxX: number
  readonly maxZ: number
  readonly bank: number
  readonly index: number
  readonly level: number
  readonly bankLevel: number
  readonly inradius: number
  readonly digs: boolean
  readonly hash: number
  /** Metres from the shore within which the bed reaches its full depth. */
  readonly shelf: number
  edge = 0.5
  outside = 0.5
  bankShare = 0.5
  depth = 0.5
  private readonly shapes: ShapeTree
  private readonly rim: number
  /** Metres by which a lake that is narrower than a cell is widened. */
  private readonly widening: number

  constructor(
    private readonly plan: LakePlan,
    private readonly seed: number,
    cell: number,
  ) {
    this.index = plan.index
    this.level = this.bankLevel = plan.level
    this.digs = plan.depth > 0
    this.bank = plan.bank
    this.rim = this.digs ? rimWidth(cell) : 0
    this.widening = this.digs ? Math.max(0, LEAST_HALF_WIDTH * cell - plan.inradius) : 0
    this.inradius = plan.inradius + this.widening
    this.shelf = Math.min(0.8 * Math.max(this.inradius - plan.wander, 0.1 * this.inradius), 4 + 9 * plan.depth)
    this.hash = hashText(seed, JSON.stringify(plan))
    const shapes = plan.areas.map((area) => Shape.fromArea({ ...area, feather: 0 }))
    this.shapes = new ShapeTree(shapes, this.rim + plan.wander + 1)
    const { minX, minZ, maxX, maxZ } = this.shapes.bounds
    const margin = this.rim + this.widening
    this.minX = minX - margin
    this.minZ = minZ - margin
    this.maxX = maxX + margin
    this.maxZ = maxZ + margin
  }

  /** Returns false if the rim is not within `reach` metres or, `withBanks`, the lake does not shape the ground here. */
  sample(x: number, z: number, reach: number, withBanks: boolean): boolean {
    const { shapes, plan, rim, seed } = this
    // The index gives exact distances only within the range that it is asked for.
    const range = (withBanks ? Math.max(this.bank, this.shelf) : reach) + rim + plan.wander + this.widening
    const count = shapes.findNear(x, z, range)
    let inside = -Infinity
    for (let index = 0; index < count; index++) inside = Math.max(inside, shapes.found[index].depthAt(x, z))
    inside = Math.min(inside, range) + this.widening
    this.outside = -inside - rim
    if (this.outside > (withBanks ? this.bank : reach)) return false
    this.bankShare = this.outside / this.bank
    this.edge = wanderAt(seed, x, z, plan.wander) - inside
    if (!withBanks || this.edge >= 0) return true
    // The shallows are wide in some places and narrow in others.
    const scale = 1.6 * this.shelf
    const shelf = this.shelf * mix(0.3, 1, saturate(0.55 + 2.2 * gradientNoise(seed + 2, x / scale, z / scale)))
    const share = saturate(-this.edge / shelf)
    const bars = gradientNoise(seed + 3, (5 * x) / scale, (5 * z) / scale) * (1 - share)
    this.depth = plan.depth * mix(share, ease(share), 0.8) * (1 + 0.9 * bars)
    return true
  }
}
