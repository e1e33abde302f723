import type { Bounds } from './Bounds'
import { MAX_ZOOM_BEHIND, type Planes, type Viewpoint } from './Viewpoint'

/** Newton's method approaches the range from below, so stopping early can only keep a box that could have been dropped. */
const RANGE_STEPS = 4

/**
 * How one box lies relative to the viewer. Loops over tiles, blocks and plants reuse one of these in place of returning
 * numbers, because V8 allocates each fraction that goes into or comes out of a call that it has not inlined.
 */
export class LodMetrics {
  /** An input that the caller sets. The viewer counts as this many metres nearer in `apparent` and `range`. */
  slack = 0
  /** The metres by which the box lies outside the frustum. It is 0 or less if any of the box may be inside. */
  outside = 0
  /** Metres from the viewer to its nearest point. */
  distance = 0
  /** The distance at which the reference camera (see `Viewpoint.detail`) would see the box at the same size. */
  apparent = 0
  /** 0 at the viewer, and 1 where a plant's range ends in that direction. */
  range = 0
  /**
   * Set by `Thinning`: the share of the plants that is drawn at this distance, and the order below which they are
   * drawn.
   */
  share = 0
  cut = 0

  measureOutside(bounds: Bounds, planes: Planes): this {
    this.outside = -Infinity
    for (let at = 0; at < 24; at += 4) {
      const x = planes[at]
      const y = planes[at + 1]
      const z = planes[at + 2]
      const inside =
        x * (x > 0 ? bounds.maxX : bounds.minX) +
        y * (y > 0 ? bounds.high : bounds.low) +
        z * (z > 0 ? bounds.maxZ : bounds.minZ) +
        planes[at + 3]
      if (-inside > this.outside) this.outside = -inside
    }
    return this
  }

  /** Sets `distance` and `apparent`. */
  measureDistance(bounds: Bounds, view: Viewpoint, isInView = true): this {
    const x = Math.max(bounds.minX - view.x, 0, view.x - bounds.maxX)
    const y = Math.max(bounds.low - view.y, 0, view.y - bounds.high)
    const z = Math.max(bounds.minZ - view.z, 0, view.z - bounds.maxZ)
    this.distance = Math.sqrt(x * x + y * y + z * z)
    const zoom = isInView ? view.zoom : Math.min(view.zoom, MAX_ZOOM_BEHIND)
    this.apparent = Math.max(Math.max(this.distance - this.slack, 0) / zoom, view.nearest) / view.detail
    if (view.eyeScale === 0) return this
    const eyeX = Math.max(bounds.minX - view.eyeX, 0, view.eyeX - bounds.maxX)
    const eyeY = Math.max(bounds.low - view.eyeY, 0, view.eyeY - bounds.high)
    const eyeZ = Math.max(bounds.minZ - view.eyeZ, 0, view.eyeZ - bounds.maxZ)
    const fromEye = Math.sqrt(eyeX * eyeX + eyeY * eyeY + eyeZ * eyeZ) - this.slack
    this.apparent = Math.max(this.apparent, fromEye * view.eyeScale)
    return this
  }

  /**
   * The least value of the shaders' `rangeShare` in the box. A circle grows from the viewer while its centre moves
   * ahead by the view's bias times its radius; this finds the radius at which it first touches the box.
   */
  measureRange(bounds: Bounds, view: Viewpoint, { reach }: { reach: number }): this {
    const { biasX, biasZ } = view
    let radius = 0
    /** Metres by which the circle nears the box for each metre of radius. */
    let speed = 1
    for (let step = 0; step < RANGE_STEPS; step++) {
      const centreX = view.x + biasX * radius
      const centreZ = view.z + biasZ * radius
      const x = Math.min(Math.max(centreX, bounds.minX), bounds.maxX) - centreX
      const z = Math.min(Math.max(centreZ, bounds.minZ), bounds.maxZ) - centreZ
      const gap = Math.sqrt(x * x + z * z)
      if (gap <= radius) break
      speed = 1 + (x * biasX + z * biasZ) / gap
      radius += (gap - radius) / speed
    }
    const y = Math.max(bounds.low - view.y, 0, view.y - bounds.high)
    this.range = reach > 0 ? (Math.sqrt(radius * radius + y * y) - this.slack / Math.min(speed, 1)) / reach : Infinity
    return this
  }
}
