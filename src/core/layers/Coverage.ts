import { slopeDegrees } from '../angles'
import type { Range, Rule } from '../description/types'
import type { Strokes } from '../edits/Strokes'
import { EVERYWHERE, grow, intersect, NOWHERE, union, type Region } from '../region'
import { edgeRamp } from '../scalar'
import type { Site } from '../Site'
import type { MaskField } from './masks'
import { shapesWithin, type Shape } from './Shape'

/** A rough exchange rate, for judging how near a slope rule's edge is. */
const METRES_PER_DEGREE = 0.25

function depthInRange(value: number, [min, max]: Range): number {
  return Math.min(value - min, max - value)
}

/** Level ground is not the edge of a range that starts at 0°, nor a ceiling of one that ends at 180°. */
function slopeDepth(site: Site, [min, max]: Range): number {
  const slope = slopeDegrees(site.normalY)
  return Math.min(min > 0 ? slope - min : Infinity, max < 180 ? max - slope : Infinity)
}

function riseOverRun({ normalY }: Site): number {
  return Math.sqrt(Math.max(0, 1 - normalY * normalY)) / Math.max(Math.abs(normalY), 0.1)
}

/** Where one layer lies: the product of its rule, its mask and the union of its areas, under any paint. */
export class Coverage {
  constructor(
    readonly rule: Rule | undefined,
    readonly mask: MaskField | undefined,
    readonly shapes: Shape[] | undefined,
    readonly paint?: Strokes,
  ) {}

  /** 0..1. `blur` is the least width of an edge in metres, for drawing into a coarse map. */
  at(site: Site, blur = 0): number {
    const { rule, mask, shapes } = this
    let coverage = 1
    if (shapes) {
      coverage = 0
      for (const shape of shapes) coverage = Math.max(coverage, shape.coverageAt(site.x, site.z, blur))
    }
    if (rule?.height) {
      coverage *= edgeRamp(
        depthInRange(site.y, rule.height),
        Math.max(rule.feather?.height ?? 0, blur * riseOverRun(site)),
      )
    }
    if (rule?.slope)
      coverage *= edgeRamp(slopeDepth(site, rule.slope), Math.max(rule.feather?.slope ?? 0, blur > 0 ? 4 : 0))
    if (mask && coverage > 0) coverage *= mask.at(site)
    return this.paint ? this.paint.share(site, coverage, blur) : coverage
  }

  /** Roughly the metres by which the site lies inside the contour where the coverage is `level`; negative outside. */
  depthAt(site: Site, level: number): number {
    const { rule, mask, shapes } = this
    let depth = Infinity
    if (shapes) {
      depth = -Infinity
      for (const shape of shapes) depth = Math.max(depth, shape.depthAt(site.x, site.z) + (0.5 - level) * shape.feather)
    }
    if (rule?.height) depth = Math.min(depth, depthInRange(site.y, rule.height) / (riseOverRun(site) + 1e-6))
    if (rule?.slope) depth = Math.min(depth, slopeDepth(site, rule.slope) * METRES_PER_DEGREE)
    if (mask) depth = Math.min(depth, mask.depthAt(site, level))
    return this.paint ? this.paint.depthAt(site, depth, this.at(site) - level) : depth
  }

  /** The same coverage inside the region, cheaper to read; or nothing, if it is 0 all over it. */
  within(region: Region): Coverage | undefined {
    const paint = this.paint?.within(region)
    const shapes = this.mask?.touches(region) === false ? [] : this.shapes && shapesWithin(this.shapes, region)
    if (shapes?.length === 0) return paint && new Coverage(undefined, undefined, [], paint)
    return shapes || this.paint ? new Coverage(this.rule, this.mask, shapes, paint) : this
  }

  /** The coverage is 0 outside. */
  extent(): Region {
    const areas = this.shapes?.reduce((all, shape) => union(all, grow(shape.bounds, shape.feather / 2)), NOWHERE)
    return union(intersect(areas ?? EVERYWHERE, this.mask?.bounds ?? EVERYWHERE), this.paint?.bounds ?? NOWHERE)
  }

  signature(): string {
    return `[${JSON.stringify(this.rule, (_, value) => (typeof value === 'number' ? String(value) : value))};${this.mask?.key};${this.shapes?.map((shape) => shape.signature()).join()};${this.paint?.signature()}]`
  }
}
