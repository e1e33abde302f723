import { Box3, Vector3, type BufferGeometry } from 'three'

// The first three are shares of the plant's height. The last is a share of its largest dimension.
const DEEPEST_ROOTS = 0.2
const WIDEST_GAP = 0.02
const FOOT_HEIGHT = 0.1
const FURTHEST_OFF_CENTER = 0.2

/** Where a plant is attached. */
export interface Base {
  point: Vector3
  /** Metres from the base to the far end: negative for a plant that hangs. */
  reach: number
}

/** The bounds of the vertices between two heights. */
function boundsOf(geometries: BufferGeometry[], minY = -Infinity, maxY = Infinity): Box3 {
  const bounds = new Box3()
  const vertex = new Vector3()
  for (const { attributes } of geometries) {
    for (let index = 0; index < attributes.position.count; index++) {
      vertex.fromBufferAttribute(attributes.position, index)
      if (vertex.y >= minY && vertex.y <= maxY) bounds.expandByPoint(vertex)
    }
  }
  return bounds
}

/**
 * Finds the plant's base: the first of the authored `origins` that it stands on or hangs from, or else the middle of
 * its lowest part.
 */
export function findBase(geometries: BufferGeometry[], origins: Vector3[]): Base {
  const { min, max } = boundsOf(geometries)
  const size = max.clone().sub(min)
  const middleBetween = (minY: number, maxY: number) => boundsOf(geometries, minY, maxY).getCenter(new Vector3())
  const foot = middleBetween(min.y, min.y + FOOT_HEIGHT * size.y)
  const top = middleBetween(max.y - FOOT_HEIGHT * size.y, max.y)

  const isNear = (origin: Vector3, end: Vector3) =>
    Math.hypot(origin.x - end.x, origin.z - end.z) <= FURTHEST_OFF_CENTER * Math.max(size.x, size.y, size.z)
  const isRootDepth = (depth: number) => depth >= -WIDEST_GAP * size.y && depth <= DEEPEST_ROOTS * size.y

  for (const origin of origins) {
    if (isRootDepth(origin.y - min.y) && isNear(origin, foot)) return { point: origin, reach: max.y - origin.y }
    if (isRootDepth(max.y - origin.y) && isNear(origin, top)) return { point: origin, reach: min.y - origin.y }
  }
  // If the mesh was only moved sideways from its origin, that origin's height is still where the ground should be.
  const groundY = origins.find(({ y }) => isRootDepth(y - min.y))?.y ?? min.y
  return { point: foot.setY(groundY), reach: max.y - groundY }
}
