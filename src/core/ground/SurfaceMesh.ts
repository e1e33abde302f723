import type { Region } from '../region'
import type { Site } from '../Site'
import type { Ground } from './Ground'

/** The triangles of a user's object, in metres, with a spatial index. */
export interface SurfaceMesh {
  /** Nine numbers for each triangle. */
  readonly positions: Float32Array
  /** Nine numbers for each triangle. */
  readonly normals: Float32Array
  readonly bounds: Region
  /** Makes a ground of these triangles. It is a method so that only an app with a surface loads that code. */
  createGround(assetId: number): Ground
  /** Visits at least the triangles over the region. */
  forEachTriangle(region: Region, visit: (triangle: number) => void): void
  /** Sets the site's triangle and weights to the topmost point at its x and z, or to the point nearest to `y` there. */
  find(site: Site, y?: number): boolean
  /** Reads one component of a vertex attribute at a site. Throws if the meshes do not have it. */
  attribute(name: string, component: number): (site: Site) => number
  /** Whether the mesh that the triangle came from has v = 1 at the top of its textures. */
  flipsY(triangle: number): boolean
}

/** Interpolates one component of a per-corner array at the site. */
export function atSite(values: Float32Array, site: Site, stride: number, component: number): number {
  const first = site.triangle * 3 * stride + component
  const a = values[first]
  return a + (values[first + stride] - a) * site.weightB + (values[first + 2 * stride] - a) * site.weightC
}
