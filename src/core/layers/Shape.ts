import type { Area, ClearingDescription, Point } from '../description/types'
import { toMapPoint } from '../paths'
import { grow, halfDiagonal, overlaps, regionAround, type Region } from '../region'
import { edgeRamp, saturate } from '../scalar'

export const DEFAULT_FEATHER = 0.5

/** Line segments, four numbers each. */
type Segments = number[]

function segmentsOf(points: readonly Point[], closed: boolean): Segments {
  const ends = closed || points.length === 1 ? [...points, points[0]] : points
  const segments = []
  for (let at = 1; at < ends.length; at++) segments.push(ends[at - 1][0], ends[at - 1][1], ends[at][0], ends[at][1])
  return segments
}

function squaredDistance(segments: Segments, index: number, x: number, z: number): number {
  const runX = segments[index + 2] - segments[index]
  const runZ = segments[index + 3] - segments[index + 1]
  const toX = x - segments[index]
  const toZ = z - segments[index + 1]
  const along = saturate((toX * runX + toZ * runZ) / (runX * runX + runZ * runZ || 1))
  const offX = toX - runX * along
  const offZ = toZ - runZ * along
  return offX * offX + offZ * offZ
}

function filterSegments(segments: Segments, keep: (index: number) => boolean): Segments {
  const kept = []
  for (let index = 0; index < segments.length; index += 4) {
    if (keep(index)) kept.push(segments[index], segments[index + 1], segments[index + 2], segments[index + 3])
  }
  return kept
}

/** A path, polygon, circle or clearing: whatever its outline encloses, and all within `radius` of its edges. */
export class Shape {
  /** The number of edges, including those of its holes. */
  readonly edgeCount: number
  /** Metres from an edge within which it can have an effect. */
  readonly spread: number

  private constructor(
    readonly bounds: Region,
    private readonly edges: Segments,
    /** The edges that decide what is inside. A path or a circle has no inside. */
    private readonly outline: Segments | undefined,
    private readonly radius: number,
    readonly feather: number,
    readonly level: number | undefined,
    private readonly holes: Shape[] = [],
    /** How often the outline winds around the middle of the region that the shape was clipped to. */
    private readonly winding = 0,
  ) {
    this.edgeCount = holes.reduce((count, hole) => count + hole.edgeCount, edges.length / 4)
    this.spread = radius + feather
  }

  static fromArea(area: Area): Shape {
    const { feather = DEFAULT_FEATHER, level } = area
    if ('polygon' in area) {
      const edges = segmentsOf(area.polygon, true)
      const holes = area.holes?.map((polygon) => Shape.fromArea({ polygon, feather }))
      return new Shape(regionAround(area.polygon), edges, edges, 0, feather, level, holes)
    }
    const [points, radius] = 'path' in area ? [area.path.map(toMapPoint), area.width / 2] : [[area.center], area.radius]
    return new Shape(grow(regionAround(points), radius), segmentsOf(points, false), undefined, radius, feather, level)
  }

  static fromClearing({ outlines, margin = 0 }: ClearingDescription): Shape {
    const edges = outlines.flatMap((ring) => segmentsOf(ring, true))
    return new Shape(grow(regionAround(outlines.flat()), margin), edges, edges, margin, 0, undefined)
  }

  /** Metres inside the edge; negative outside. */
  depthAt(x: number, z: number): number {
    const { edges } = this
    let least = Infinity
    for (let index = 0; index < edges.length; index += 4) {
      const squared = squaredDistance(edges, index, x, z)
      if (squared < least) least = squared
    }
    const nearest = Math.sqrt(least)
    let depth = this.radius + (this.windingAt(x, z) !== 0 ? nearest : -nearest)
    for (const hole of this.holes) depth = Math.min(depth, -hole.depthAt(x, z))
    return depth
  }

  /**
   * Returns the coverage, 0..1. For a coarse map `blur` widens the edge, and a path narrower than the blur is faded.
   */
  coverageAt(x: number, z: number, blur: number): number {
    const width = Math.max(this.feather, blur)
    const coverage = edgeRamp(this.depthAt(x, z), width)
    return blur > this.feather && !this.outline ? coverage * saturate((4 * this.radius) / blur) : coverage
  }

  /**
   * Clips the shape to a region by dropping the edges that cannot matter there. Returns undefined if it misses the
   * region. The shape counts as reaching `featherShare` times its feather beyond its edge.
   */
  within(region: Region, featherShare: number): Shape | undefined {
    if (!overlaps(this.bounds, grow(region, this.feather * featherShare))) return undefined
    const { minX, minZ, maxX, maxZ } = region
    const { bounds } = this
    if (bounds.minX >= minX && bounds.minZ >= minZ && bounds.maxX <= maxX && bounds.maxZ <= maxZ) return this
    const centerX = (minX + maxX) / 2
    const centerZ = (minZ + maxZ) / 2
    const reach = this.radius + this.feather * featherShare
    const corner = halfDiagonal(region)
    const { edges: all, outline: ring } = this
    const edges = filterSegments(
      all,
      (at) =>
        Math.max(all[at], all[at + 2]) + reach >= minX &&
        Math.min(all[at], all[at + 2]) - reach <= maxX &&
        Math.max(all[at + 1], all[at + 3]) + reach >= minZ &&
        Math.min(all[at + 1], all[at + 3]) - reach <= maxZ &&
        Math.sqrt(squaredDistance(all, at, centerX, centerZ)) <= corner + reach,
    )
    const winding = this.windingAt(centerX, centerZ)
    if (edges.length === 0 && winding === 0) return undefined
    const outline =
      ring &&
      filterSegments(
        ring,
        (at) => Math.max(ring[at + 1], ring[at + 3]) >= minZ && Math.min(ring[at + 1], ring[at + 3]) <= maxZ,
      )
    return new Shape(
      this.bounds,
      edges,
      outline,
      this.radius,
      this.feather,
      this.level,
      this.holes.flatMap((hole) => hole.within(region, featherShare) ?? []),
      winding,
    )
  }

  /** Returns a string by which two shapes that were clipped to the same region can be compared. */
  signature(): string {
    const holes = this.holes.map((hole) => hole.signature())
    return `(${[this.edges, !this.outline, this.winding, this.radius, this.feather, this.level, holes].join(';')})`
  }

  private windingAt(x: number, z: number): number {
    const { outline } = this
    // A clipped shape with no edges left has the same winding number all over its region.
    if (!outline || this.edges.length === 0) return this.winding
    let winding = 0
    for (let index = 0; index < outline.length; index += 4) {
      const fromZ = outline[index + 1]
      const toZ = outline[index + 3]
      if (fromZ <= z === toZ <= z) continue
      const crossing = outline[index] + ((outline[index + 2] - outline[index]) * (z - fromZ)) / (toZ - fromZ)
      if (crossing > x) winding += toZ > fromZ ? 1 : -1
    }
    return winding
  }
}
