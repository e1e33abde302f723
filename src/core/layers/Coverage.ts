import { slopeDegrees } from '../angles'
import type { Range, Rule } from '../description/types'
import type { Strokes } from '../edits/Strokes'
import { EVERYWHERE, grow, intersect, NOWHERE, union, type Region } from '../region'
import { edgeRamp } from '../scalar'
import type { Site } from '../Site'
import type { MaskField } from './masks'
import { ShapeTree } from './ShapeTree'

/** Metres within which `depthAt` notices the edge of an area. */
export const EDGE_REACH = 1
export const NO_SHAPES = new ShapeTree([])

/**
 * A typical distance over which the slope changes by one degree. It converts degrees from a rule's limit into metres.
 */
const METRES_PER_DEGREE = 0.25

function depthInRange(value: number, [min, max]: Range): number {
  return Math.min(value - min, max - value)
}

/**
 * Returns the degrees inside a range of slopes. Limits of 0° and 180° are not edges, since no slope lies beyond them.
 */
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
    readonly areas: ShapeTree | undefined,
    readonly paint?: Strokes,
  ) {}

  /** Returns the coverage, 0..1. `blur` is the least width of an edge in metres, for drawing into a coarse map. */
  at(site: Site, blur = 0): number {
    const { rule, mask, areas } = this
    let coverage = 1
    if (areas) {
      coverage = areas.coverageAt(site.x, site.z, blur)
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

  /**
   * Estimates how many metres the site lies inside the contour where the coverage is `level`. It is negative outside.
   */
  depthAt(site: Site, level: number): number {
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
    if (rule?.height) depth = Math.min(depth, depthInRange(site.y, rule.height) / (riseOverRun(site) + 1e-6))
    if (rule?.slope) depth = Math.min(depth, slopeDepth(site, rule.slope) * METRES_PER_DEGREE)
    if (mask) depth = Math.min(depth, mask.depthAt(site, level))
    return this.paint ? this.paint.depthAt(site, depth, this.at(site) - level) : depth
  }

  /**
   * Returns a coverage that is equal within `reach` metres of a region and faster to read, or undefined if it is 0
   * there.
   */
  within(inner: Region, reach: number): Coverage | undefined {
    const region = grow(inner, reach)
    const paint = this.paint?.within(region)
    const areas = this.mask?.touches(region) === false ? NO_SHAPES : this.areas?.within(region, reach)
    if (areas?.shapes.length === 0) return paint && new Coverage(undefined, undefined, NO_SHAPES, paint)
    return areas || this.paint ? new Coverage(this.rule, this.mask, areas, paint) : this
  }

  /** False only if the coverage is 0 all over the region. */
  touches(region: Region): boolean {
    if (this.paint?.touches(region)) return true
    return this.mask?.touches(region) !== false && this.areas?.touches(region) !== false
  }

  /** Returns a region outside which the coverage is 0. */
  extent(): Region {
    const unpainted = intersect(this.areas?.bounds ?? EVERYWHERE, this.mask?.bounds ?? EVERYWHERE)
    return union(unpainted, this.paint?.bounds ?? NOWHERE)
  }

  signature(): string {
    return `[${JSON.stringify(this.rule, (_, value) => (typeof value === 'number' ? String(value) : value))};${this.mask?.key};${this.areas?.signature()};${this.paint?.signature()}]`
  }
}
