import type { Region } from '../core/region'

/** Zooming in refines what is out of view this far at most, since all of that is kept resident. */
export const MAX_ZOOM_BEHIND = 1.5

export interface Box {
  region: Region
  low: number
  high: number
}

/** Six planes, four numbers each, with their normals pointing in. */
export class Planes {
  readonly values = new Float64Array(24)

  seesBox(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number, margin: number): boolean {
    const { values } = this
    for (let at = 0; at < 24; at += 4) {
      const x = values[at]
      const y = values[at + 1]
      const z = values[at + 2]
      if (x * (x > 0 ? maxX : minX) + y * (y > 0 ? maxY : minY) + z * (z > 0 ? maxZ : minZ) + values[at + 3] < -margin)
        return false
    }
    return true
  }

  sees({ region, low, high }: Box, margin: number): boolean {
    return this.seesBox(region.minX, low, region.minZ, region.maxX, high, region.maxZ, margin)
  }
}

/** Where the viewer stands and how much detail it can see, in the ground's space. */
export class Viewpoint {
  x = 0.5
  y = 0.5
  z = 0.5
  /** The centre of a plant's range lies this many times its `fadeDistance` from the viewer. */
  biasX = 0.5
  biasZ = 0.5
  readonly planes = new Planes()
  /** 1 for the reference picture: 540 pixels high, at medium quality. */
  detail = 0.5
  /** 1 for a field of view of 50°. Infinite for an orthographic camera, where nothing shrinks with distance. */
  zoom = 0.5
  /** Nothing looks nearer than this: for an orthographic camera, the distance that would give its scale. */
  nearest = 0.5
  /** Metres to which the ground is drawn. */
  viewDistance = 0.5
  /** Counts changes of all the above. */
  revision = 0

  distanceTo({ region, low, high }: Box): number {
    return this.distanceToBox(region.minX, low, region.minZ, region.maxX, high, region.maxZ)
  }

  distanceToBox(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): number {
    const dx = Math.max(minX - this.x, 0, this.x - maxX)
    const dy = Math.max(minY - this.y, 0, this.y - maxY)
    const dz = Math.max(minZ - this.z, 0, this.z - maxZ)
    return Math.sqrt(dx * dx + dy * dy + dz * dz)
  }

  /** How far away the reference camera would have to be to see a thing at this distance as large. */
  apparent(distance: number, inView = true): number {
    return Math.max(distance / (inView ? this.zoom : Math.min(this.zoom, MAX_ZOOM_BEHIND)), this.nearest) / this.detail
  }

  /** The share of `reach` at which the nearest point of the box lies, from the centre of that range. */
  rangeShare(
    minX: number,
    minY: number,
    minZ: number,
    maxX: number,
    maxY: number,
    maxZ: number,
    reach: number,
  ): number {
    const x = this.biasX * reach
    const z = this.biasZ * reach
    return reach > 0 ? this.distanceToBox(minX - x, minY, minZ - z, maxX - x, maxY, maxZ - z) / reach : Infinity
  }
}
