import type { Strokes } from '../edits/Strokes'
import type { Ground } from '../ground/Ground'
import { EVERYWHERE, grow, intersect, NOWHERE, overlaps, union, type Region } from '../region'
import { edgeRamp } from '../scalar'
import type { Site } from '../Site'
import type { MaskField } from './masks'
import type { RuleField } from './rules'
import { ShapeTree } from './ShapeTree'

/** Metres within which `depthAt` notices the edge of an area. */
export const EDGE_REACH = 1
export const NO_SHAPES = new ShapeTree([])

/**
 * How much one layer covers each point: the product of its rule, its mask and the union of its areas, with brush
 * strokes blended over that.
 */
export class Coverage {
  constructor(
    readonly rule: RuleField | undefined,
    readonly mask: MaskField | undefined,
    readonly areas: ShapeTree | undefined,
    readonly paint?: Strokes,
    /** The parts of a surface that it keeps to, whatever is painted. */
    readonly on?: Ground,
    /** The coverage of the layer that this one lies within. */
    readonly outer?: Coverage,
    /** The region that `within` has clipped it to, and the reach that `within` was given. */
    private readonly region = EVERYWHERE,
    private readonly reach = 0,
  ) {}

  /** Returns the coverage, 0..1. `blur` is the least width of an edge in metres, for drawing into a coarse map. */
  at(site: Site, blur = 0): number {
    if (this.on?.mesh!.has(site.triangle) === false) return 0
    const { rule, mask, areas } = this
    let coverage = this.outer?.at(site, blur) ?? 1
    if (areas) coverage *= areas.coverageAt(site.x, site.z, blur)
    for (let index = 0; rule && index < rule.terms.length && coverage > 0; index++) {
      const term = rule.terms[index]
      const least = blur && (term.blurAt?.(site, blur) ?? blur * term.gradientAt(site))
      coverage *=
        term.coverageAt?.(site, blur) ?? edgeRamp(term.depthAt(site, blur), Math.max(term.feather ?? 0, least))
    }
    if (mask && coverage > 0) coverage *= mask.at(site)
    return this.paint ? this.paint.share(site, coverage, blur) : coverage
  }

  /**
   * Estimates how many metres the site lies inside the contour where the coverage is `level`. It is negative outside.
   */
  depthAt(site: Site, level: number): number {
    if (this.on?.mesh!.has(site.triangle) === false) return -Infinity
    const { rule, mask, areas } = this
    let depth = Infinity
    if (areas) {
      depth = -Infinity
      const count = areas.findNear(site.x, site.z, EDGE_REACH)
      for (let index = 0; index < count; index++) {
        const shape = areas.found[index]
        depth = Math.max(depth, shape.depthAt(site.x, site.z) + (0.5 - level) * shape.feather)
      }
    }
    if (rule)
      for (const term of rule.terms) depth = Math.min(depth, term.depthAt(site, 0) / (term.gradientAt(site) + 1e-6))
    if (mask) depth = Math.min(depth, mask.depthAt(site, level))
    if (this.outer) depth = Math.min(depth, this.outer.depthAt(site, level))
    return this.paint ? this.paint.depthAt(site, depth, this.at(site) - level) : depth
  }

  /**
   * Returns a coverage that is equal within `reach` metres of a region and faster to read, or undefined if it is 0
   * there.
   */
  within(inner: Region, reach: number): Coverage | undefined {
    const region = grow(inner, reach)
    if (this.on && !overlaps(this.on.bounds!, region)) return undefined
    const paint = this.paint?.within(region)
    const outer = this.outer?.within(inner, reach)
    const areas = (this.outer && !outer) || this.isRuledOut(region) ? NO_SHAPES : this.areas?.within(region, reach)
    if (areas?.shapes.length === 0) return paint && new Coverage(undefined, undefined, NO_SHAPES, paint, this.on)
    return areas || this.paint || this.rule || outer
      ? new Coverage(this.rule, this.mask, areas, paint, this.on, outer, region, reach)
      : this
  }

  /** False only if the coverage is 0 all over the region. */
  touches(region: Region): boolean {
    if (this.paint?.touches(region)) return true
    return !this.isRuledOut(region) && this.areas?.touches(region) !== false && this.outer?.touches(region) !== false
  }

  /** Returns a region outside which the coverage is 0. */
  extent(): Region {
    const parts = [this.areas, this.mask, ...(this.rule?.terms ?? [])]
    const unpainted = parts.reduce(
      (region, part) => intersect(region, part?.bounds ?? EVERYWHERE),
      this.outer?.extent() ?? EVERYWHERE,
    )
    return union(unpainted, this.paint?.bounds ?? NOWHERE)
  }

  signature(): string {
    const { rule, region } = this
    const surroundings = rule?.terms.map((term) => term.signature?.(region, this.reach))
    return `[${rule?.key};${surroundings};${this.mask?.key};${this.areas?.signature()};${this.paint?.signature()};${this.on?.signature(region)};${this.outer?.signature()}]`
  }

  private isRuledOut(region: Region): boolean {
    return (
      this.mask?.touches(region) === false || this.rule?.terms.some((term) => term.touches?.(region) === false) === true
    )
  }
}
