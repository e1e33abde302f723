import type { SurfaceMesh } from '../../core/ground/SurfaceMesh'
import type { TrianglePoint } from '../../core/ground/triangles'
import type { Region } from '../../core/region'
import { mix } from '../../core/scalar'

/** A corner of a clipped triangle. */
export interface Corner extends TrianglePoint {
  position: number[]
  /** The mesh's vertex, or −1 for a corner that clipping has made. */
  vertex: number
}

/** Keeps the part of a convex polygon where `side` × (coordinate − `limit`) is not negative. */
function clipSide(polygon: Corner[], axis: number, limit: number, side: number): Corner[] {
  const isInside = ({ position }: Corner) => side * (position[axis] - limit) >= 0
  if (polygon.every(isInside)) return polygon
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length]
    const kept = isInside(from) ? [from] : []
    if (isInside(from) === isInside(to)) return kept
    const share = (limit - from.position[axis]) / (to.position[axis] - from.position[axis])
    return kept.concat({
      triangle: from.triangle,
      weightB: mix(from.weightB, to.weightB, share),
      weightC: mix(from.weightC, to.weightC, share),
      position: from.position.map((value, other) => mix(value, to.position[other], share)),
      vertex: -1,
    })
  })
}

export function cornersOf({ positions, corners }: SurfaceMesh, triangle: number): Corner[] {
  return [0, 1, 2].map((corner) => {
    const vertex = corners[triangle * 3 + corner]
    const position = [positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]]
    return { triangle, weightB: corner & 1, weightC: corner >> 1, position, vertex }
  })
}

/** Returns the part of a triangle that lies over a region, as a convex polygon. It is empty if there is none. */
export function clipTriangle(corners: Corner[], { minX, minZ, maxX, maxZ }: Region): Corner[] {
  return clipSide(clipSide(clipSide(clipSide(corners, 0, minX, 1), 0, maxX, -1), 2, minZ, 1), 2, maxZ, -1)
}
