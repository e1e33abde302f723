import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { Vector3, type BufferGeometry } from 'three'
import { copyTriangles, triangleCount, weld } from './pieces'
import { Reduction } from './Reduction'
import type { Steps } from '../runInSlices'

/** meshoptimizer cannot be paused, and takes about 15 ms for this many triangles. Larger meshes go in batches. */
const MAX_TRIANGLES_AT_ONCE = 16_000
/** How much a change of each attribute counts, beside a move by the mesh's whole size. */
const WEIGHTS = { normal: 0.01, uv: 0.02, color: 0.05 }

export const simplifierReady = MeshoptSimplifier.ready

/** Returns the indices of about `triangles` triangles, or more if the shape would change by over `error` metres. */
function simplifyIndices(
  { attributes }: BufferGeometry,
  indices: ArrayLike<number>,
  triangles: number,
  error: number,
  locksBorder = false,
): number[] {
  if (indices.length <= 3 * triangles) return Array.from(indices)
  // meshoptimizer copies all the vertices that it is given, so it is given only those in use.
  const vertices = [...new Set(Array.from(indices))]
  const newIndexOf = new Map(vertices.map((vertex, index) => [vertex, index]))
  const columnsOf = (name: string) =>
    Array.from({ length: attributes[name]?.itemSize ?? 0 }, (_, component) => ({ name, component }))
  const read = (columns: ReturnType<typeof columnsOf>) => {
    const values = new Float32Array(vertices.length * columns.length)
    columns.forEach(({ name, component }, column) => {
      const { array, itemSize } = attributes[name]
      vertices.forEach((vertex, row) => (values[row * columns.length + column] = array[vertex * itemSize + component]))
    })
    return values
  }
  const positions = read(columnsOf('position'))
  const columns = Object.keys(WEIGHTS).flatMap(columnsOf)
  const [kept] = MeshoptSimplifier.simplifyWithAttributes(
    Uint32Array.from(indices, (vertex) => newIndexOf.get(vertex)!),
    positions,
    3,
    read(columns),
    columns.length,
    columns.map(({ name }) => WEIGHTS[name as keyof typeof WEIGHTS]),
    null,
    3 * Math.floor(triangles),
    error / (MeshoptSimplifier.getScale(positions, 3) || 1),
    locksBorder ? ['Permissive', 'LockBorder'] : ['Permissive'],
  )
  return Array.from(kept, (index) => vertices[index])
}

/** Simplifies a mesh of any size. */
export function* simplifyInBatches(geometry: BufferGeometry, all: number[], triangles: number, error: number) {
  let indices = all
  for (let before = Infinity; indices.length > 3 * MAX_TRIANGLES_AT_ONCE && indices.length < 0.8 * before;) {
    before = indices.length
    const share = Math.max(0.25, (3 * triangles) / before)
    const batches: number[][] = []
    for (let first = 0; first < before; first += 3 * MAX_TRIANGLES_AT_ONCE) {
      const batch = indices.slice(first, first + 3 * MAX_TRIANGLES_AT_ONCE)
      batches.push(simplifyIndices(geometry, batch, (share * batch.length) / 3, error, true))
      yield
    }
    indices = batches.flat()
  }
  yield
  return simplifyIndices(geometry, indices, triangles, error)
}

/**
 * Simplifies wood, stone or a solid crown. Thin twigs collapse and vanish on the way, and curved shapes shrink, so the
 * rest can swell along its normals.
 */
export function* simplifySolid(source: BufferGeometry, triangles: number, error: number): Steps<Reduction> {
  const indices = yield* simplifyInBatches(source, Array.from(source.index!.array), triangles, error)
  const geometry = copyTriangles(source, indices)
  // The vertices at one position must move together, or hard edges would open.
  const welded = yield* weld(geometry)
  const sums = Array.from(welded, () => new Vector3())
  const normal = new Vector3()
  welded.forEach((first, vertex) => sums[first].add(normal.fromBufferAttribute(geometry.attributes.normal, vertex)))
  const directions = new Float32Array(welded.length * 3)
  welded.forEach((first, vertex) => sums[first].normalize().toArray(directions, vertex * 3))
  return new Reduction(geometry, directions, 0, triangleCount(geometry) < triangleCount(source) ? 0.08 * error : 0)
}
