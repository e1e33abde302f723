import { Triangle, Vector3 } from 'three'
import type { SurfaceGround } from '../../../core/ground/SurfaceGround'
import { Site } from '../../../core/Site'

/** The surface is cut into about this many triangles, so that paths and edges show in the vertex colours. */
const TRIANGLES = 40_000

/** A surface's triangles, cut into pieces of about one size. */
export interface TintOverlay {
  positions: Float32Array
  normals: Float32Array
  indices: Uint32Array
  /** The approximate size of one triangle, in metres. */
  triangleSize: number
  /** Moves the site to a vertex. */
  place(site: Site, vertex: number): void
}

export function subdivideSurface(ground: SurfaceGround): TintOverlay {
  const { mesh } = ground
  const shape = new Triangle()
  const shapeOf = (triangle: number) => {
    shape.a.fromArray(mesh.triangles, triangle * 9)
    shape.b.fromArray(mesh.triangles, triangle * 9 + 3)
    shape.c.fromArray(mesh.triangles, triangle * 9 + 6)
    return shape
  }
  const areas = Array.from({ length: mesh.corners.length / 3 }, (_, triangle) => shapeOf(triangle).getArea())
  const piece = areas.reduce((sum, area) => sum + area, 0) / TRIANGLES
  /**
   * It holds three numbers for each vertex: its triangle, and the weights of that triangle's second and third corners.
   */
  const barycentrics: number[] = []
  const indices: number[] = []
  const [facing, normal] = [new Vector3(), new Vector3()]

  areas.forEach((area, triangle) => {
    const cuts = Math.max(1, Math.round(Math.sqrt(area / piece)))
    shapeOf(triangle).getNormal(facing)
    // Mirrored meshes and caves are wound against their normals.
    const isReversed = facing.dot(normal.fromArray(mesh.normals, mesh.corners[triangle * 3] * 3)) < 0
    const face = (a: number, b: number, c: number) => indices.push(a, isReversed ? c : b, isReversed ? b : c)
    for (let row = 0; row <= cuts; row++) {
      for (let column = 0; column <= cuts - row; column++) {
        const vertex = barycentrics.push(triangle, column / cuts, row / cuts) / 3 - 1
        const below = vertex - (cuts - row + 2)
        if (row > 0) face(below, below + 1, vertex)
        if (row > 0 && column > 0) face(below, vertex, vertex - 1)
      }
    }
  })

  function place(site: Site, vertex: number): void {
    site.triangle = barycentrics[3 * vertex]
    site.weightB = barycentrics[3 * vertex + 1]
    site.weightC = barycentrics[3 * vertex + 2]
    site.x = mesh.read(mesh.positions, site, 3, 0)
    site.y = site.noiseY = mesh.read(mesh.positions, site, 3, 1)
    site.z = mesh.read(mesh.positions, site, 3, 2)
    ground.fillSite(site)
  }

  const positions = new Float32Array(barycentrics.length)
  const normals = new Float32Array(barycentrics.length)
  const site = new Site()
  for (let at = 0; at < barycentrics.length; at += 3) {
    place(site, at / 3)
    positions.set([site.x, site.y, site.z], at)
    normals.set([site.normalX, site.normalY, site.normalZ], at)
  }
  return { positions, normals, indices: Uint32Array.from(indices), triangleSize: Math.sqrt(piece), place }
}
