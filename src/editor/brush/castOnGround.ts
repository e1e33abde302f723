import { Box3, Vector3, type Ray } from 'three'
import type { Ground } from '../../core/ground/Ground'
import { SurfaceGround } from '../../core/ground/SurfaceGround'
import { grow, regionAround } from '../../core/region'
import { Site } from '../../core/Site'

/** The ray marcher's shortest step is this many metres, plus `STEP_SHARE` of the distance so far. */
const MIN_STEP = 0.05
const STEP_SHARE = 0.004
/** On a surface the ray is cut into this many pieces, and only the triangles under each piece are tested. */
const PIECES = 32

const site = new Site()
const [a, b, c, point] = Array.from({ length: 4 }, () => new Vector3())
const box = new Box3()

/** Returns the height of a point on the ray above the ground, or NaN if there is no ground there. */
function gapAt(ground: Ground, ray: Ray, distance: number): number {
  ray.at(distance, point)
  site.x = point.x
  site.z = point.z
  return ground.locate(site) ? point.y - site.y : NaN
}

function march(ground: Ground, ray: Ray, far: number): number | undefined {
  let gap = gapAt(ground, ray, 0)
  for (let near = 0; near < far;) {
    const next = near + Math.max(MIN_STEP + near * STEP_SHARE, gap / 8 || 0)
    const wasUnder = gap <= 0
    gap = gapAt(ground, ray, next)
    if (gap <= 0 && !wasUnder) {
      let under = next
      for (let step = 0; step < 24; step++) {
        const middle = (near + under) / 2
        if (gapAt(ground, ray, middle) <= 0) under = middle
        else near = middle
      }
      // A larger gap means that the ray entered from the side, under the edge of a finite ground.
      if (gapAt(ground, ray, under) > -MIN_STEP) return under
    }
    near = next
  }
}

/** Prefers the nearest front face to any back face, so that a cave's floor can be painted through its roof. */
function castOnTriangles({ mesh, bounds }: SurfaceGround, ray: Ray, far: number): number | undefined {
  box.min.set(bounds.minX, ray.origin.y - far, bounds.minZ)
  box.max.set(bounds.maxX, ray.origin.y + far, bounds.maxZ)
  if (!ray.intersectBox(box, point)) return undefined
  const start = box.containsPoint(ray.origin) ? 0 : point.distanceTo(ray.origin)
  const across = Math.hypot(bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ)
  const length = Math.min(far - start, across / Math.hypot(ray.direction.x, ray.direction.z)) / PIECES
  let front = Infinity
  let back = Infinity
  for (let piece = 0; piece < PIECES && start + piece * length < front; piece++) {
    const ends = [piece, piece + 1].map((end) => [ray.at(start + end * length, point).x, point.z] as const)
    mesh.forEachTriangle(grow(regionAround(ends), 0.001), (triangle) => {
      const [first, second, third] = [0, 1, 2].map((corner) => mesh.corners[triangle * 3 + corner] * 3)
      a.fromArray(mesh.positions, first)
      b.fromArray(mesh.positions, second)
      c.fromArray(mesh.positions, third)
      if (!ray.intersectTriangle(a, b, c, false, point)) return
      const distance = point.distanceTo(ray.origin)
      a.fromArray(mesh.normals, first).add(b.fromArray(mesh.normals, second)).add(c.fromArray(mesh.normals, third))
      if (a.dot(ray.direction) < 0) front = Math.min(front, distance)
      else back = Math.min(back, distance)
    })
  }
  return [front, back].find((distance) => distance < far)
}

/** Returns the distance at which a ray in the ground's space hits the finest ground, whether or not that is drawn. */
export function castOnGround(ground: Ground, ray: Ray, far: number): number | undefined {
  return ground instanceof SurfaceGround ? castOnTriangles(ground, ray, far) : march(ground, ray, far)
}
