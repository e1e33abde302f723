import type { Strokes } from '../edits/Strokes'
import { Coverage, EDGE_REACH, NO_SHAPES } from '../layers/Coverage'
import type { ShapeTree } from '../layers/ShapeTree'
import { EVERYWHERE, grow, intersect, NOWHERE, type Region } from '../region'
import { saturate } from '../scalar'
import type { Site } from '../Site'

/** The edge of a plant's own layer or mask is where its coverage falls to this value. */
const OWN_EDGE = 0.05
/** The share of its density below which a plant counts as sparse. */
const SPARSE_BELOW = 0.9

const NO_COVERAGE = new Coverage(undefined, undefined, NO_SHAPES)

/** The factor by which layers, masks, slopes, clearings and brush strokes multiply one plant's density. */
export class DensityField {
  constructor(
    /**
     * The coverage of the plant's own layer. It is undefined in a region that neither the layer nor a stroke reaches.
     */
    readonly own: Coverage | undefined,
    /** The coverages of the layers that can hide the plant. */
    readonly above: Coverage[],
    /** The coverage of the plant's own `rule`, `mask` and `areas`, if it has any. */
    readonly limits: Coverage | undefined,
    readonly clearings: ShapeTree,
    private readonly facing: (normalY: number) => number,
    private readonly threshold: number,
    /** Strokes that add or erase the plant itself. */
    readonly paint?: Strokes,
  ) {}

  /** Returns a field that is equal inside the region and faster to read, since it drops what cannot reach there. */
  within(region: Region, reach = EDGE_REACH): DensityField {
    const near = grow(region, reach)
    const paint = this.paint?.within(near)
    const limits = this.limits?.within(region, reach)
    const own = (this.limits && !limits ? undefined : this.own?.within(region, reach)) ?? (paint && NO_COVERAGE)
    const above = own ? this.above.flatMap((coverage) => coverage.within(region, reach) ?? []) : []
    return new DensityField(
      own,
      above,
      limits,
      own && this.clearings.shapes.length > 0 ? this.clearings.within(near, reach) : NO_SHAPES,
      this.facing,
      this.threshold,
      paint,
    )
  }

  /** Returns false only if the field is 0 all over the region. Strokes that paint the plant itself are ignored. */
  touches(region: Region): boolean {
    return this.limits?.touches(region) !== false && this.own?.touches(region) === true
  }

  /** Returns a region outside which the field is 0. Strokes that paint the plant itself are ignored. */
  extent(): Region {
    return intersect(this.own?.extent() ?? NOWHERE, this.limits?.extent() ?? EVERYWHERE)
  }

  /**
   * Returns the share of its density that the plant has at a site, ignoring the layers and clearings that hide it.
   * `population` is the population's factor at that site.
   */
  at(site: Site, population: number, blur = 0): number {
    const facing = this.facing(site.normalY)
    if (facing === 0) return 0
    const share = population * this.allowedAt(site, blur)
    return facing * (this.paint ? this.paint.share(site, share, blur) : share)
  }

  /** Like `at`, but ignores the strokes that paint the plant itself. */
  unpaintedAt(site: Site, population: number): number {
    return this.facing(site.normalY) * (population * this.allowedAt(site, 0))
  }

  hides(site: Site): boolean {
    if (this.coverageAbove(site, 0) > this.threshold) return true
    return this.depthInClearings(site, 0) >= 0
  }

  /** Like `at`, but layers above and clearings hide the plant, and every edge is at least `blur` metres wide. */
  blurredAt(site: Site, blur: number, population = 1, threshold = this.threshold): number {
    let share = this.at(site, population, blur)
    if (share === 0) return 0
    const excess = this.coverageAbove(site, blur) - threshold
    if (excess > 0) share *= saturate(1 - excess / (1 - threshold))
    const count = this.clearings.findNear(site.x, site.z, blur / 2)
    for (let index = 0; index < count; index++)
      share *= 1 - this.clearings.found[index].coverageAt(site.x, site.z, blur)
    return share
  }

  /** Estimates the metres to where a layer above or a clearing hides the plant, up to `EDGE_REACH`. */
  clearance(site: Site): number {
    let metres = EDGE_REACH
    if (this.threshold < 1)
      for (const coverage of this.above) metres = Math.min(metres, -coverage.depthAt(site, this.threshold + 1e-3))
    return Math.max(0, Math.min(metres, -this.depthInClearings(site, EDGE_REACH)))
  }

  /** Estimates the metres to where the plant's own layer, areas, rule or mask end. */
  distanceToOwnEdge(site: Site): number {
    const depth = Math.min(this.own!.depthAt(site, OWN_EDGE), this.limits?.depthAt(site, OWN_EDGE) ?? Infinity)
    return Math.max(0, this.paint ? this.paint.depthAt(site, depth, this.at(site, 1) - OWN_EDGE) : depth)
  }

  /**
   * Whether a brush or a wide feather has thinned the plant here. A narrow feather is a soft edge, and does not count.
   */
  isSparseAt(site: Site): boolean {
    const { own, paint } = this
    const unpainted = this.allowedAt(site, 0)
    if ((paint ? paint.share(site, unpainted) : unpainted) >= SPARSE_BELOW) return false
    const isBrushed = (paint?.blend(site) ?? 1) < 1 || (own?.paint?.blend(site) ?? 1) < 1
    const isFeathered = own?.rule?.isFeathered || this.limits?.rule?.isFeathered
    return isBrushed || isFeathered || this.distanceToOwnEdge(site) >= EDGE_REACH
  }

  signature(): string {
    if (!this.own) return 'bare'
    return [this.own, ...this.above, this.limits, this.clearings, this.paint].map((part) => part?.signature()).join()
  }

  private allowedAt(site: Site, blur: number): number {
    const share = this.own ? this.own.at(site, blur) : 0
    return this.limits && share > 0 ? share * this.limits.at(site, blur) : share
  }

  /** Metres inside a clearing; negative outside, and exact up to `reach` metres away. */
  private depthInClearings({ x, z }: Site, reach: number): number {
    const { clearings } = this
    if (clearings.shapes.length === 0) return -Infinity
    let depth = -Infinity
    const count = clearings.findNear(x, z, reach)
    for (let index = 0; index < count; index++) depth = Math.max(depth, clearings.found[index].depthAt(x, z))
    return depth
  }

  private coverageAbove(site: Site, blur: number): number {
    let sum = 0
    for (const coverage of this.above) sum += coverage.at(site, blur)
    return sum
  }
}
