import { Box3, BufferAttribute, BufferGeometry, Triangle, Vector3 } from 'three'
import type { Steps } from '../runInSlices'

/** Triangles that hang together, such as a leaf or a branch. */
export interface Piece {
  /** Three vertex indices for each triangle. */
  indices: number[]
  area: number
  /** The centre of its surface. */
  center: Vector3
  bounds: Box3
  /** Half the diagonal of its bounds. */
  radius: number
  /** How much its triangles face one way: 1 for a flat sheet, and near 0 for a tube or a closed shape. */
  flatness: number
}

/** Loops over vertices or triangles yield after this many. */
export const BATCH = 2048

export const triangleCount = ({ index }: BufferGeometry): number => index!.count / 3

/** Returns, for each vertex, the first one at the same position. Seams and hard edges repeat a position. */
export function* weld({ attributes: { position } }: BufferGeometry): Steps<Uint32Array> {
  const firstAt = new Map<string, number>()
  const welded = new Uint32Array(position.count)
  const { min, max } = new Box3().setFromBufferAttribute(position as BufferAttribute)
  const cells = 1e5 / (min.distanceTo(max) || 1)
  for (let vertex = 0; vertex < position.count; vertex++) {
    const cell = (axis: number) => Math.round(position.array[vertex * 3 + axis] * cells)
    const key = `${cell(0)} ${cell(1)} ${cell(2)}`
    if (!firstAt.has(key)) firstAt.set(key, vertex)
    welded[vertex] = firstAt.get(key)!
    if (vertex % BATCH === 0) yield
  }
  return welded
}

/** Splits a geometry into its connected components. */
export function* findPieces(geometry: BufferGeometry): Steps<Piece[]> {
  const parents = yield* weld(geometry)
  const rootOf = (vertex: number) => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]]
    return vertex
  }
  const indices = geometry.index!.array
  for (let at = 0; at < indices.length; at++) {
    parents[rootOf(indices[at])] = rootOf(indices[at - (at % 3)])
    if (at % BATCH === 0) yield
  }
  const groups = new Map<number, number[]>()
  for (let at = 0; at < indices.length; at++) {
    const root = rootOf(indices[at])
    if (!groups.has(root)) groups.set(root, [])
    groups.get(root)!.push(indices[at])
    if (at % BATCH === 0) yield
  }
  const pieces: Piece[] = []
  for (const group of groups.values()) pieces.push(yield* measurePiece(geometry, group))
  return pieces
}

const triangle = new Triangle()
const vector = new Vector3()

export function* measurePiece({ attributes: { position } }: BufferGeometry, indices: number[]): Steps<Piece> {
  const [center, facing, bounds] = [new Vector3(), new Vector3(), new Box3()]
  let area = 0
  for (let at = 0; at < indices.length; at += 3) {
    if (at % BATCH === 0) yield
    const { a, b, c } = triangle.setFromAttributeAndIndices(position, indices[at], indices[at + 1], indices[at + 2])
    // No weight is quite 0, so that a piece without area still has a centre.
    const weight = triangle.getArea() + 1e-20
    area += weight
    center.addScaledVector(triangle.getMidpoint(vector), weight)
    facing.addScaledVector(triangle.getNormal(vector), weight)
    bounds.expandByPoint(a).expandByPoint(b).expandByPoint(c)
  }
  const radius = bounds.min.distanceTo(bounds.max) / 2
  return { indices, area, center: center.divideScalar(area), bounds, radius, flatness: facing.length() / area }
}

/** Copies some triangles, and the vertices that they use, into a geometry of their own. */
export function copyTriangles(geometry: BufferGeometry, indices: ArrayLike<number>): BufferGeometry {
  const newIndexOf = new Int32Array(geometry.attributes.position.count).fill(-1)
  const vertices: number[] = []
  const copy = new BufferGeometry().setIndex(
    Array.from(indices, (vertex) => {
      if (newIndexOf[vertex] < 0) newIndexOf[vertex] = vertices.push(vertex) - 1
      return newIndexOf[vertex]
    }),
  )
  for (const [name, { array, itemSize }] of Object.entries(geometry.attributes)) {
    const values = new Float32Array(vertices.length * itemSize)
    for (let at = 0; at < values.length; at++)
      values[at] = array[vertices[Math.floor(at / itemSize)] * itemSize + (at % itemSize)]
    copy.setAttribute(name, new BufferAttribute(values, itemSize))
  }
  return copy
}

export function sumOf<Item>(items: readonly Item[], valueOf: (item: Item, index: number) => number): number {
  return items.reduce((sum, item, index) => sum + valueOf(item, index), 0)
}
