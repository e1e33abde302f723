import type { Region } from '../core/region'
import { MAX_ZOOM_BEHIND, type Planes, type Viewpoint } from './Viewpoint'

export interface Box {
  region: Region
  low: number
  high: number
}

/**
 * A box in the ground's space, and what has been measured of it. The frame loop hands gauges around in place of
 * numbers, because V8 allocates each fraction that goes into or comes out of a call that it has not inlined.
 */
export class Gauge implements Region {
  minX = 0
  minZ = 0
  maxX = 0
  maxZ = 0
  low = 0
  high = 0
  /** Metres by which what stands in the box reaches out of it, for `against`. */
  sideways = 0
  above = 0
  below = 0
  /** Metres by which the viewer counts as nearer, for `apparent` and `range`. */
  lead = 0

  /** Metres by which it lies outside the planes; not above 0 if any of it may be inside. */
  outside = 0
  /** Metres from the viewer to its nearest point. */
  distance = 0
  /** How far away the reference camera would have to be to see it as large. */
  apparent = 0
  /** Metres from the centre of a plant's range, as a share of its reach. */
  range = 0
  /** What `Thinning` finds: the share of the plants that distance leaves, and the order below which they are drawn. */
  share = 0
  cut = 0

  around(box: Box): this {
    const { region } = box
    this.minX = region.minX
    this.minZ = region.minZ
    this.maxX = region.maxX
    this.maxZ = region.maxZ
    this.low = box.low
    this.high = box.high
    return this
  }

  /** Measures `outside`. */
  against(planes: Planes): this {
    const { sideways } = this
    this.outside = -Infinity
    for (let at = 0; at < 24; at += 4) {
      const x = planes[at]
      const y = planes[at + 1]
      const z = planes[at + 2]
      const inside =
        x * (x > 0 ? this.maxX + sideways : this.minX - sideways) +
        y * (y > 0 ? this.high + this.above : this.low - this.below) +
        z * (z > 0 ? this.maxZ + sideways : this.minZ - sideways) +
        planes[at + 3]
      if (-inside > this.outside) this.outside = -inside
    }
    return this
  }

  /** Measures `distance` and `apparent`. */
  from(view: Viewpoint, isInView = true): this {
    const x = Math.max(this.minX - view.x, 0, view.x - this.maxX)
    const y = Math.max(this.low - view.y, 0, view.y - this.high)
    const z = Math.max(this.minZ - view.z, 0, view.z - this.maxZ)
    this.distance = Math.sqrt(x * x + y * y + z * z)
    const zoom = isInView ? view.zoom : Math.min(view.zoom, MAX_ZOOM_BEHIND)
    this.apparent = Math.max(Math.max(this.distance - this.lead, 0) / zoom, view.nearest) / view.detail
    if (view.eyeScale === 0) return this
    const eyeX = Math.max(this.minX - view.eyeX, 0, view.eyeX - this.maxX)
    const eyeY = Math.max(this.low - view.eyeY, 0, view.eyeY - this.high)
    const eyeZ = Math.max(this.minZ - view.eyeZ, 0, view.eyeZ - this.maxZ)
    const fromEye = Math.sqrt(eyeX * eyeX + eyeY * eyeY + eyeZ * eyeZ) - this.lead
    this.apparent = Math.max(this.apparent, fromEye * view.eyeScale)
    return this
  }

  /** Measures `range`. */
  within(view: Viewpoint, { reach }: { reach: number }): this {
    const centreX = view.x + view.biasX * reach
    const centreZ = view.z + view.biasZ * reach
    const x = Math.max(this.minX - centreX, 0, centreX - this.maxX)
    const y = Math.max(this.low - view.y, 0, view.y - this.high)
    const z = Math.max(this.minZ - centreZ, 0, centreZ - this.maxZ)
    this.range = reach > 0 ? (Math.sqrt(x * x + y * y + z * z) - this.lead) / reach : Infinity
    return this
  }
}
