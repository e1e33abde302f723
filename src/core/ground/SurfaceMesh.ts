import { memoize } from '../memoize'
import { NOWHERE, union, type Region } from '../region'
import type { Site } from '../Site'
import { NearbyTriangles } from './NearbyTriangles'
import type { PartSet, SurfaceData } from './SurfaceData'
import { TriangleIndex, type Box } from './TriangleIndex'
import { crossOf, interpolate, intersectLine, closestPointTo, triangleArea, type TrianglePoint } from './triangles'

const indexOf = memoize((data: SurfaceData) => new TriangleIndex(data))

/** Returns the normals, with those that a mesh lacks computed from its faces. */
const normalsOf = memoize((data: SurfaceData) => {
  const { parts, corners } = data
  if (parts.every(({ winding }) => winding === 0)) return data.normals
  const normals = data.normals.slice()
  parts.forEach(({ first, winding }, part) => {
    const end = winding === 0 ? first : (parts[part + 1]?.first ?? corners.length / 3)
    for (let triangle = first; triangle < end; triangle++) {
      for (let axis = 0; axis < 3; axis++) {
        const value = winding * crossOf(data, triangle, axis)
        for (let corner = 0; corner < 3; corner++) normals[corners[triangle * 3 + corner] * 3 + axis] += value
      }
    }
  })
  for (let at = 0; at < normals.length; at += 3) {
    if (data.normals[at] || data.normals[at + 1] || data.normals[at + 2]) continue
    const length = Math.sqrt(
      normals[at] * normals[at] + normals[at + 1] * normals[at + 1] + normals[at + 2] * normals[at + 2],
    )
    for (let axis = 0; axis < 3; axis++) normals[at + axis] /= length || 1
  }
  return normals
})

const unindexed = memoize(({ positions, corners }: SurfaceData) =>
  new Float32Array(corners.length * 3).map((_, at) => positions[corners[Math.floor(at / 3)] * 3 + (at % 3)]),
)

/**
 * Queries the triangles of a user's object, or of some of its parts. Anything that loops over all the triangles is
 * computed on first use, so a page whose workers place the plants never pays for it.
 */
export class SurfaceMesh {
  readonly positions: Float32Array
  readonly corners: Uint32Array
  readonly bounds: Region
  private knownNormals: Float32Array | undefined
  private nearby: NearbyTriangles | undefined
  private lastPart = 0

  /** If `kept` is given, the mesh consists of those parts only. */
  constructor(
    readonly data: SurfaceData,
    private readonly kept?: PartSet,
  ) {
    this.positions = data.positions
    this.corners = data.corners
    this.bounds = data.parts.reduce((all, { bounds }, part) => (kept?.[part] === 0 ? all : union(all, bounds)), NOWHERE)
  }

  get normals(): Float32Array {
    return (this.knownNormals ??= normalsOf(this.data))
  }

  /** Nine numbers for each triangle of every part. */
  get triangles(): Float32Array {
    return unindexed(this.data)
  }

  partOf(triangle: number): number {
    const { parts } = this.data
    if (parts[this.lastPart].first <= triangle && !(parts[this.lastPart + 1]?.first <= triangle)) return this.lastPart
    let low = 0
    for (let high = parts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1
      if (parts[middle].first <= triangle) low = middle
      else high = middle - 1
    }
    return (this.lastPart = low)
  }

  has(triangle: number): boolean {
    return !this.kept || this.kept[this.partOf(triangle)] === 1
  }

  /** Interpolates one component of an array that has `stride` numbers for each vertex. */
  read(values: Float32Array, point: TrianglePoint, stride: number, component: number): number {
    return interpolate(this.corners, values, point, stride, component)
  }

  /** Returns one component of a triangle's own unit normal, on the side that its vertices' normals point to. */
  faceNormal(triangle: number, axis: number): number {
    const { normals, corners } = this
    let agreement = 0
    for (let other = 0; other < 3; other++) {
      const cross = crossOf(this, triangle, other)
      for (let corner = 0; corner < 3; corner++)
        agreement += cross * normals[corners[triangle * 3 + corner] * 3 + other]
    }
    return crossOf(this, triangle, axis) / ((agreement < 0 ? -2 : 2) * triangleArea(this, triangle))
  }

  /** Visits at least the triangles over the region. */
  forEachTriangle({ minX, minZ, maxX, maxZ }: Region, visit: (triangle: number) => void): void {
    indexOf(this.data).search({
      box: [minX, -Infinity, minZ, maxX, Infinity, maxZ],
      reachSquared: 0,
      visit: this.kept ? (triangle) => this.has(triangle) && visit(triangle) : visit,
    })
  }

  /**
   * Visits the places where a line crosses the triangles of every part. The line is a box that extends along one axis
   * only, and `along` is the coordinate on that axis.
   */
  forEachCrossing(line: Box, axis: number, visit: (point: TrianglePoint, along: number) => void): void {
    const point = { triangle: 0, weightB: 0.5, weightC: 0.5 }
    const cross = (triangle: number) => {
      point.triangle = triangle
      if (!intersectLine(this, point, line, axis)) return
      const along = this.read(this.positions, point, 3, axis)
      if (along >= line[axis] && along <= line[axis + 3]) visit(point, along)
    }
    if (axis !== 1) return indexOf(this.data).search({ box: line, reachSquared: 0, visit: cross })
    this.nearby ??= new NearbyTriangles(this.data, indexOf(this.data))
    for (const triangle of this.nearby.at(line[0], line[2])) cross(triangle)
  }

  /** Sets the site's triangle and weights to the topmost point at its x and z, or to the point nearest to `y` there. */
  find(site: Site, y?: number): boolean {
    const { x, z } = site
    let best = Infinity
    // A tie goes to the first triangle, so that the result does not depend on the order of the search.
    const consider = (point: TrianglePoint, score: number) => {
      if (score > best || (score === best && point.triangle > site.triangle)) return
      best = score
      site.triangle = point.triangle
      site.weightB = point.weightB
      site.weightC = point.weightC
    }
    if (y === undefined) {
      const line = [x, -Infinity, z, x, Infinity, z]
      this.forEachCrossing(line, 1, (point, height) => this.has(point.triangle) && consider(point, -height))
      return best < Infinity
    }
    const point = { triangle: 0, weightB: 0.5, weightC: 0.5 }
    const query = {
      box: [x, y, z, x, y, z],
      reachSquared: Infinity,
      visit: (triangle: number) => {
        point.triangle = triangle
        consider(point, closestPointTo(this, point, query.box))
        query.reachSquared = best + 1e-9
      },
    }
    indexOf(this.data).search(query)
    return best < Infinity && this.has(site.triangle)
  }
}
