import { hashText } from '../hash'
import type { Course } from '../plan/EarthworksPlan'
import type { Region } from '../region'
import { clamp, mix } from '../scalar'
import { Banks } from './Banks'
import { BoxTree, type Box } from './BoxTree'

/**
 * Segments are blended while their squared distance is less than this share above the nearest one's. So a point on the
 * centre line has exactly its height, and a point on the inside of a bend passes smoothly from one leg to the other.
 */
const BLEND = 0.7
/** The furthest blended segment is this many times as far as the nearest. */
const BLEND_REACH = 1.31

/** The straight piece of a course from the station `index` to the next. */
export class Segment<Line extends Course = Course> implements Box {
  readonly minX: number
  readonly minZ: number
  readonly maxX: number
  readonly maxZ: number
  readonly bank: number
  readonly length: number
  readonly directionX: number
  readonly directionZ: number
  /** Set by `measure`: the metres along the segment's line, which may lie beyond its ends, and the metres away. */
  along = 0.5
  distance = 0.5
  /** Set by `measure`: the nearest point of the segment, from 0 to 1, and the course's radius there. */
  share = 0.5
  radius = 0.5
  /** Set by `Centerlines.sample`. */
  weight = 0.5
  private knownHash: number | undefined = undefined

  constructor(
    readonly course: Line,
    readonly index: number,
  ) {
    const { x, z, radius, bank } = course
    const next = index + 1
    const [runX, runZ] = [x[next] - x[index], z[next] - z[index]]
    this.length = Math.sqrt(runX * runX + runZ * runZ)
    this.directionX = runX / this.length
    this.directionZ = runZ / this.length
    // The box holds every point at which the segment is blended into a bed or the foot of its bank.
    const reach = 2 * Math.max(radius[index], radius[next])
    this.minX = Math.min(x[index], x[next]) - reach
    this.minZ = Math.min(z[index], z[next]) - reach
    this.maxX = Math.max(x[index], x[next]) + reach
    this.maxZ = Math.max(z[index], z[next]) + reach
    this.bank = Math.max(bank[index], bank[next])
  }

  get hash(): number {
    const ends = (value: unknown) =>
      value instanceof Float64Array ? value.subarray(this.index, this.index + 2) : value
    return (this.knownHash ??= hashText(0, Object.values(this.course).map(ends).join()))
  }

  measure(x: number, z: number): void {
    const toX = x - this.course.x[this.index]
    const toZ = z - this.course.z[this.index]
    const across = toX * this.directionZ - toZ * this.directionX
    this.along = toX * this.directionX + toZ * this.directionZ
    const nearest = clamp(this.along, 0, this.length)
    this.distance = Math.sqrt((this.along - nearest) * (this.along - nearest) + across * across)
    this.share = nearest / this.length
    this.radius = this.read(this.course.radius)
  }

  /** Interpolates one of the course's arrays, by default at the point that `measure` found. */
  read(values: Float64Array, share = this.share): number {
    return mix(values[this.index], values[this.index + 1], share)
  }
}

/** Finds the roads, or the rivers, near a point, and blends their heights. */
export class Centerlines<Line extends Course = Course> {
  readonly tree: BoxTree<Segment<Line>>
  /** The results of `sample`. The blended segments are the first `count` of `tree.found`. Their weights add up to 1. */
  count = 0
  nearest!: Segment<Line>
  /** Metres outside the radius; negative inside. */
  outside = 0.5
  readonly banks = new Banks()

  constructor(courses: readonly Line[]) {
    this.tree = new BoxTree(
      courses.flatMap((course) => Array.from({ length: course.x.length - 1 }, (_, at) => new Segment(course, at))),
    )
  }

  /** Returns false if no course is within `reach` metres of the point or, `withBanks`, has a bank there. */
  sample(x: number, z: number, reach: number, withBanks: boolean): boolean {
    const { tree, banks } = this
    const { found } = tree
    const count = tree.findNear(x, z, BLEND_REACH * reach, withBanks)
    let least = Infinity
    this.outside = Infinity
    banks.clear()
    for (let index = 0; index < count; index++) {
      const segment = found[index]
      segment.measure(x, z)
      const { distance, radius, course } = segment
      const outside = distance - radius
      this.outside = Math.min(this.outside, outside)
      if (withBanks) banks.add(segment.read(course.y), outside, outside / segment.read(course.bank), segment.length)
      // Distances are compared in radii, so that a wide road keeps its whole width beside a narrow one.
      segment.weight = (distance * distance) / (radius * radius)
      if (segment.weight >= least) continue
      least = segment.weight
      this.nearest = segment
    }
    if (this.outside > reach && banks.share >= 1) return false

    let total = 0
    this.count = 0
    for (let index = 0; index < count; index++) {
      const segment = found[index]
      const closeness = 1 - (segment.weight - least) / (BLEND * least + 1e-12)
      if (closeness <= 0) continue
      total += segment.weight = closeness * closeness * segment.length
      found[this.count++] = segment
    }
    for (let index = 0; index < this.count; index++) found[index].weight /= total
    return true
  }

  signature(region: Region): string {
    const segments = this.tree.within(region)
    return segments.length > 0 ? `${segments.reduce((sum, { hash }) => sum + hash, 0)};` : ''
  }
}
