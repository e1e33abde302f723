import type { Contact } from '../earthworks/findContacts'
import type { Route } from '../earthworks/stations'
import { clamp, mix } from '../scalar'

/** Each pass rounds the crests and dips a little more. */
const SMOOTHING_PASSES = 80
/** Metres. A smaller change counts as none, so that rounding cannot keep a search going. */
const TOLERANCE = 1e-9

/** Joins a station to one of another road. `rise` is the most that their heights may differ by. */
type Link = [other: number, rise: number]

/** The stations of all roads in one list, with the most that the height may change between each and its neighbours. */
export class RoadNetwork {
  /** The number of each route's first station. */
  readonly starts: number[] = []
  readonly size: number
  readonly links = new Map<number, Link[]>()
  /** The most that the height may change to the next station, and the metres to it. Both are infinite at a road's end. */
  private readonly rises: Float64Array
  private readonly lengths: Float64Array
  /** For a station that lies beside a segment of another road: that segment's first station, and the place along it. */
  private readonly beside = new Map<number, [first: number, share: number]>()

  /** `limits` has the steepest slope of each segment of each route. */
  constructor(routes: Route[], limits: Float64Array[], contacts: Contact[]) {
    const { starts } = this
    this.size = routes.reduce((count, { along }) => (starts.push(count), count + along.length), 0)
    this.rises = new Float64Array(this.size).fill(Infinity)
    this.lengths = this.rises.slice()
    routes.forEach(({ along }, route) =>
      limits[route].forEach((limit, at) => {
        this.lengths[starts[route] + at] = along[at + 1] - along[at]
        this.rises[starts[route] + at] = limit * (along[at + 1] - along[at])
      }),
    )
    for (const { route, station, otherRoute, segment, along } of contacts) {
      const [own, first] = [starts[route] + station, starts[otherRoute] + segment.index]
      const limit = limits[otherRoute][segment.index]
      this.link(own, first, limit * Math.abs(along))
      this.link(own, first + 1, limit * Math.abs(segment.length - along))
      if (along >= 0 && along <= segment.length) this.beside.set(own, [first, along / segment.length])
    }
  }

  /** Returns the highest profile that keeps to the limits and lies nowhere above these heights. */
  highestUnder(heights: Float64Array): Float64Array {
    const { rises, size } = this
    const result = heights.slice()
    for (let hasChanged = true; hasChanged;) {
      hasChanged = false
      for (let at = 1; at < size; at++) result[at] = Math.min(result[at], result[at - 1] + rises[at - 1])
      for (let at = size - 2; at >= 0; at--) result[at] = Math.min(result[at], result[at + 1] + rises[at])
      for (const [own, links] of this.links) {
        for (const [other, rise] of links) {
          if (!(result[other] + rise < result[own] - TOLERANCE)) continue
          result[own] = result[other] + rise
          hasChanged = true
        }
      }
    }
    return result
  }

  /** Returns the lowest profile that keeps to the limits and lies nowhere below these heights. */
  lowestOver(heights: Float64Array): Float64Array {
    return this.highestUnder(heights.map((height) => -height)).map((height) => -height)
  }

  /**
   * Smooths the sharp changes of slope in a profile. The profile must keep to the slope limits, and still does
   * afterwards.
   */
  smooth(heights: Float64Array, isFixed: (station: number) => boolean): void {
    const { rises, lengths, size } = this
    const isJoined = (at: number) => at >= 0 && lengths[at] < Infinity
    const slopeAfter = (at: number) => (heights[at + 1] - heights[at]) / lengths[at]
    const kinkAt = (at: number) => (isJoined(at - 1) && isJoined(at) ? slopeAfter(at) - slopeAfter(at - 1) : 0)
    for (let step = 0; step < SMOOTHING_PASSES * size; step++) {
      const at = step % size
      if (isFixed(at)) continue
      const before = isJoined(at - 1) ? 1 / lengths[at - 1] : 0
      const after = 1 / lengths[at]
      const both = before + after
      // This height gives the least sum of the squares of the three kinks that it affects.
      const pull = both * kinkAt(at) - (before && before * kinkAt(at - 1)) - (after && after * kinkAt(at + 1))
      let height = heights[at] + pull / (before * before + both * both + after * after)
      const links = this.links.get(at)
      if (links) {
        const beside = this.beside.get(at)
        if (beside) height = mix(height, mix(heights[beside[0]], heights[beside[0] + 1], beside[1]), 0.5)
        for (const [other, rise] of links) height = clamp(height, heights[other] - rise, heights[other] + rise)
      }
      if (before) height = clamp(height, heights[at - 1] - rises[at - 1], heights[at - 1] + rises[at - 1])
      if (after) height = clamp(height, heights[at + 1] - rises[at], heights[at + 1] + rises[at])
      heights[at] = height
    }
  }

  private link(a: number, b: number, rise: number): void {
    this.links.set(a, [...(this.links.get(a) ?? []), [b, rise]])
    this.links.set(b, [...(this.links.get(b) ?? []), [a, rise]])
  }
}
