import { saturate } from '../scalar'
import type { SurfaceData } from './SurfaceData'

type Triangles = Pick<SurfaceData, 'positions' | 'corners'>

/** A point on a triangle, by the weights of its second and third corners. A `Site` is one. */
export interface TrianglePoint {
  triangle: number
  weightB: number
  weightC: number
}

/** A line along an edge must hit one of the two triangles there, however it is rounded. */
const EDGE_SLACK = 1e-9

/** Interpolates one component of an array that has `stride` numbers for each vertex. */
export function interpolate(
  corners: Uint32Array,
  values: Float32Array,
  { triangle, weightB, weightC }: TrianglePoint,
  stride: number,
  component: number,
): number {
  const a = values[corners[triangle * 3] * stride + component]
  const b = values[corners[triangle * 3 + 1] * stride + component]
  const c = values[corners[triangle * 3 + 2] * stride + component]
  return a + (b - a) * weightB + (c - a) * weightC
}

/** Returns one component of the cross product of a triangle's edges, whose length is twice its area. */
export function crossOf({ positions, corners }: Triangles, triangle: number, axis: number): number {
  const a = corners[triangle * 3] * 3
  const b = corners[triangle * 3 + 1] * 3
  const c = corners[triangle * 3 + 2] * 3
  const u = (axis + 1) % 3
  const v = (axis + 2) % 3
  return (
    (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
    (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u])
  )
}

export function triangleArea(mesh: Triangles, triangle: number): number {
  const x = crossOf(mesh, triangle, 0)
  const y = crossOf(mesh, triangle, 1)
  const z = crossOf(mesh, triangle, 2)
  return Math.sqrt(x * x + y * y + z * z) / 2
}

/**
 * Sets the weights of `point` to where the line through `origin` along an axis meets the plane of its triangle. Returns
 * whether that is inside the triangle.
 */
export function intersectLine(mesh: Triangles, point: TrianglePoint, origin: ArrayLike<number>, axis: number): boolean {
  const { positions, corners } = mesh
  const a = corners[point.triangle * 3] * 3
  const b = corners[point.triangle * 3 + 1] * 3
  const c = corners[point.triangle * 3 + 2] * 3
  const u = (axis + 1) % 3
  const v = (axis + 2) % 3
  const bu = positions[b + u] - positions[a + u]
  const bv = positions[b + v] - positions[a + v]
  const cu = positions[c + u] - positions[a + u]
  const cv = positions[c + v] - positions[a + v]
  const toU = origin[u] - positions[a + u]
  const toV = origin[v] - positions[a + v]
  const weightB = (point.weightB = (toU * cv - toV * cu) / (bu * cv - bv * cu))
  const weightC = (point.weightC = (bu * toV - bv * toU) / (bu * cv - bv * cu))
  return weightB >= -EDGE_SLACK && weightC >= -EDGE_SLACK && weightB + weightC <= 1 + EDGE_SLACK
}

/** Sets the weights of `point` to the spot of its triangle nearest to `target`, and returns their squared distance. */
export function closestPointTo({ positions, corners }: Triangles, point: TrianglePoint, target: number[]): number {
  const [a, b, c] = [0, 1, 2].map((corner) => corners[point.triangle * 3 + corner] * 3)
  let [bb, bc, cc, bt, ct, tt] = [0, 0, 0, 0, 0, 0]
  for (let axis = 0; axis < 3; axis++) {
    const toB = positions[b + axis] - positions[a + axis]
    const toC = positions[c + axis] - positions[a + axis]
    const toTarget = target[axis] - positions[a + axis]
    bb += toB * toB
    bc += toB * toC
    cc += toC * toC
    bt += toB * toTarget
    ct += toC * toTarget
    tt += toTarget * toTarget
  }
  let least = Infinity
  function consider(u: number, v: number): void {
    const squared = Math.max(0, tt + u * u * bb + v * v * cc + 2 * (u * v * bc - u * bt - v * ct))
    if (!(squared < least)) return
    least = squared
    point.weightB = u
    point.weightC = v
  }
  const u = (bt * cc - ct * bc) / (bb * cc - bc * bc)
  const v = (ct * bb - bt * bc) / (bb * cc - bc * bc)
  if (u >= 0 && v >= 0 && u + v <= 1) consider(u, v)
  else {
    const along = saturate((ct - bt + bb - bc) / (bb + cc - 2 * bc))
    consider(saturate(bt / bb), 0)
    consider(0, saturate(ct / cc))
    consider(1 - along, along)
  }
  return least
}
