import type { Coverage } from '../layers/Coverage'
import type { MaskField } from '../layers/masks'
import { shapesWithin, type Shape } from '../layers/Shape'
import { EVERYWHERE, grow, intersect, NOWHERE, type Region } from '../region'
import { saturate } from '../scalar'
import type { Site } from '../Site'

/** Metres within which `clearance` and `room` notice an edge. */
export const EDGE_REACH = 1
/** A plant's own layer or mask has ended where it falls to this. */
const OWN_EDGE = 0.05

/** What layers, masks, slopes and clearings do to one plant's density. */
export class DensityField {
  constructor(
    /** Nothing, where the plant's own layer is absent. */
    readonly own: Coverage | undefined,
    readonly above: Coverage[],
    readonly mask: MaskField | undefined,
    readonly clearings: Shape[],
    private readonly facing: (normalY: number) => number,
    private readonly threshold: number,
  ) {}

  /** The same field inside the region, cheaper to read. */
  within(region: Region, reach = EDGE_REACH): DensityField {
    const near = grow(region, reach)
    const own = this.mask?.touches(near) === false ? undefined : this.own?.within(near)
    const above = own ? this.above.flatMap((coverage) => coverage.within(near) ?? []) : []
    return new DensityField(
      own,
      above,
      this.mask,
      own ? shapesWithin(this.clearings, near) : [],
      this.facing,
      this.threshold,
    )
  }

  /** False only if the field is 0 all over the region. */
  touches(region: Region): boolean {
    return this.mask?.touches(region) !== false && this.own?.within(region) !== undefined
  }

  /** The field is 0 outside. */
  extent(): Region {
    return intersect(this.own?.extent() ?? NOWHERE, this.mask?.bounds ?? EVERYWHERE)
  }

  /** 0..1, before hiding. */
  at(site: Site, blur = 0): number {
    const share = this.own ? this.facing(site.normalY) * this.own.at(site, blur) : 0
    return this.mask && share > 0 ? share * this.mask.at(site) : share
  }

  hides(site: Site): boolean {
    if (this.coverageAbove(site, 0) > this.threshold) return true
    for (const shape of this.clearings) if (shape.depthAt(site.x, site.z) >= 0) return true
    return false
  }

  /** 0..1 with hiding, with no edge sharper than `blur` metres. */
  blurredAt(site: Site, blur: number): number {
    const excess = this.coverageAbove(site, blur) - this.threshold
    let share = this.at(site, blur) * (excess > 0 ? saturate(1 - excess / (1 - this.threshold)) : 1)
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
    return Math.max(0, Math.min(this.own!.depthAt(site, OWN_EDGE), this.mask?.depthAt(site, OWN_EDGE) ?? Infinity))
  }

  signature(): string {
    if (!this.own) return 'bare'
    return [this.own, ...this.above, ...this.clearings].map((part) => part.signature()).join()
  }

  private coverageAbove(site: Site, blur: number): number {
    let sum = 0
    for (const coverage of this.above) sum += coverage.at(site, blur)
    return sum
  }
}
