import type { Strokes } from '../edits/Strokes'
import { Coverage } from '../layers/Coverage'
import type { MaskField } from '../layers/masks'
import { shapesWithin, type Shape } from '../layers/Shape'
import { EVERYWHERE, grow, intersect, NOWHERE, type Region } from '../region'
import { saturate } from '../scalar'
import type { Site } from '../Site'

/** Metres within which `clearance` and `room` notice an edge. */
export const EDGE_REACH = 1
/** A plant's own layer or mask has ended where it falls to this. */
const OWN_EDGE = 0.05

const NO_COVERAGE = new Coverage(undefined, undefined, [])

/** What layers, masks, slopes, clearings and paint do to one plant's density. */
export class DensityField {
  constructor(
    /** Nothing, where the plant's own layer is absent and the plant is not painted. */
    readonly own: Coverage | undefined,
    readonly above: Coverage[],
    readonly mask: MaskField | undefined,
    readonly clearings: Shape[],
    private readonly facing: (normalY: number) => number,
    private readonly threshold: number,
    /** Strokes that add or erase the plant itself. */
    readonly paint?: Strokes,
  ) {}

  /** The same field inside the region, cheaper to read. */
  within(region: Region, reach = EDGE_REACH): DensityField {
    const near = grow(region, reach)
    const paint = this.paint?.within(near)
    const own = (this.mask?.touches(near) === false ? undefined : this.own?.within(near)) ?? (paint && NO_COVERAGE)
    const above = own ? this.above.flatMap((coverage) => coverage.within(near) ?? []) : []
    return new DensityField(
      own,
      above,
      this.mask,
      own ? shapesWithin(this.clearings, near) : [],
      this.facing,
      this.threshold,
      paint,
    )
  }

  /** False only if the field is 0 all over the region, the plant's own paint aside. */
  touches(region: Region): boolean {
    return this.mask?.touches(region) !== false && this.own?.within(region) !== undefined
  }

  /** The field is 0 outside, the plant's own paint aside. */
  extent(): Region {
    return intersect(this.own?.extent() ?? NOWHERE, this.mask?.bounds ?? EVERYWHERE)
  }

  /** The share of its density that the plant has, before hiding. `population` is its population's factor. */
  at(site: Site, population: number, blur = 0): number {
    const facing = this.facing(site.normalY)
    if (facing === 0) return 0
    const share = population * this.allowedAt(site, blur)
    return facing * (this.paint ? this.paint.share(site, share, blur) : share)
  }

  /** The same, without the plant's own paint. */
  unpaintedAt(site: Site, population: number): number {
    return this.facing(site.normalY) * (population * this.allowedAt(site, 0))
  }

  hides(site: Site): boolean {
    if (this.coverageAbove(site, 0) > this.threshold) return true
    for (const shape of this.clearings) if (shape.depthAt(site.x, site.z) >= 0) return true
    return false
  }

  /** Like `at`, with hiding, and with no edge sharper than `blur` metres. */
  blurredAt(site: Site, blur: number, population = 1): number {
    const excess = this.coverageAbove(site, blur) - this.threshold
    let share = this.at(site, population, blur) * (excess > 0 ? saturate(1 - excess / (1 - this.threshold)) : 1)
    for (const shape of this.clearings) share *= 1 - shape.coverageAt(site.x, site.z, blur)
    return share
  }

  /** Roughly the metres to where a layer above or a clearing hides the plant, up to `EDGE_REACH`. */
  clearance(site: Site): number {
    let metres = EDGE_REACH
    if (this.threshold < 1)
      for (const coverage of this.above) metres = Math.min(metres, -coverage.depthAt(site, this.threshold + 1e-3))
    for (const shape of this.clearings) metres = Math.min(metres, -shape.depthAt(site.x, site.z))
    return Math.max(0, metres)
  }

  /** Roughly the metres to where the plant's own layer or mask ends. */
  room(site: Site): number {
    const depth = Math.min(this.own!.depthAt(site, OWN_EDGE), this.mask?.depthAt(site, OWN_EDGE) ?? Infinity)
    return Math.max(0, this.paint ? this.paint.depthAt(site, depth, this.at(site, 1) - OWN_EDGE) : depth)
  }

  signature(): string {
    if (!this.own) return 'bare'
    return (
      [this.own, ...this.above, ...this.clearings].map((part) => part.signature()).join() +
      (this.paint?.signature() ?? '')
    )
  }

  private allowedAt(site: Site, blur: number): number {
    const share = this.own ? this.own.at(site, blur) : 0
    return this.mask && share > 0 ? share * this.mask.at(site) : share
  }

  private coverageAbove(site: Site, blur: number): number {
    let sum = 0
    for (const coverage of this.above) sum += coverage.at(site, blur)
    return sum
  }
}
