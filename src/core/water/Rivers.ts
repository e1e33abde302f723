import { Centerlines } from '../earthworks/Centerlines'
import type { RiverPlan } from '../plan/EarthworksPlan'
import { saturate } from '../scalar'
import { LEAST_HALF_WIDTH, rimWidth, wanderAt, type WaterBody } from './WaterBody'

/** All rivers, as one body of water, so that they join without a seam. */
export class Rivers implements WaterBody {
  readonly lines: Centerlines<RiverPlan>
  readonly digs = true
  index = 0
  level = 0.5
  edge = 0.5
  outside = 0.5
  bankShare = 0.5
  bankLevel = 0.5
  depth = 0.5
  inradius = 0.5
  /** Metres per second. */
  flowX = 0.5
  flowZ = 0.5
  /** 1 in the open river. It falls to 0 in a lake or a sea. */
  current = 0.5

  constructor(
    plans: readonly RiverPlan[],
    private readonly seed: number,
    private readonly cell: number,
  ) {
    this.lines = new Centerlines(plans)
  }

  /** Returns false if no rim is within `reach` metres or, `withBanks`, no river shapes the ground here. */
  sample(x: number, z: number, reach: number, withBanks: boolean): boolean {
    const { lines, cell } = this
    if (!lines.sample(x, z, reach, withBanks)) return false
    const { nearest, banks } = lines
    const rim = rimWidth(cell)
    // Levels are summed as differences, so that a level stretch is exactly level.
    const base = nearest.read(nearest.course.y)
    let rise = 0
    let radius = 0
    this.depth = this.flowX = this.flowZ = this.current = 0
    for (let index = 0; index < lines.count; index++) {
      const segment = lines.tree.found[index]
      const { course, weight } = segment
      const speed = weight * segment.read(course.speed)
      rise += weight * (segment.read(course.y) - base)
      radius += weight * segment.radius
      this.depth += weight * segment.read(course.depth)
      this.current += weight * segment.read(course.current)
      this.flowX += speed * segment.directionX
      this.flowZ += speed * segment.directionZ
    }
    const { index, wander } = nearest.course
    const halfWidth = radius - rim
    const room = Math.max(0, Math.min(0.5 * halfWidth, halfWidth - LEAST_HALF_WIDTH * cell))
    const narrowing = wander && wanderAt(this.seed, x, z, wander) * Math.min(1, room / wander)
    this.index = index
    this.level = base + rise
    this.outside = lines.outside
    this.edge = lines.outside + rim + narrowing
    this.inradius = halfWidth - narrowing
    this.bankShare = banks.share
    this.bankLevel = this.outside > 0 && banks.share < 1 ? banks.target : this.level
    const inward = saturate(-this.edge / this.inradius)
    this.depth *= inward * (2 - inward)
    const drag = this.current * saturate(0.45 - this.edge / this.inradius)
    this.flowX *= drag
    this.flowZ *= drag
    return true
  }
}
