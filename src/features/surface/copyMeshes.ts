import { BackSide, Matrix3, Vector3, type BufferGeometry, type Material, type Mesh } from 'three'
import type { SurfaceData, SurfacePart } from '../../core/ground/SurfaceData'
import { memoize } from '../../core/memoize'
import { NOWHERE, type Region } from '../../core/region'
import { countTriangles, type PlacedMesh } from '../../engine/scene/meshes'

const MAX_TRIANGLES = 10_000_000

/** One mesh, or one instance of a mesh, in the copy. */
export interface Piece extends PlacedMesh {
  firstVertex: number
  /** For each of its vertices in the copy, that vertex's index in the mesh. */
  vertices: Uint32Array
}

/** Where a part came from: the index of its piece, and of its material among the mesh's. */
export interface PartOrigin {
  piece: number
  slot: number
}

export const materialOf = ({ material }: Mesh, slot = 0): Material | undefined =>
  Array.isArray(material) ? material[slot] : material

/** Numbers the vertices that a mesh draws. Meshes often share a large buffer, of which each uses a little. */
function usedVertices(mesh: Mesh): { corners: Uint32Array; vertices: Uint32Array } {
  const { index, drawRange, attributes } = mesh.geometry
  const corners = new Uint32Array(countTriangles(mesh) * 3)
  const vertices = new Uint32Array(Math.min(corners.length, attributes.position.count))
  /** Each vertex's new index plus 1, so that 0 is one that has not been met. */
  const numbers = new Uint32Array(attributes.position.count)
  const source = index?.array
  let count = 0
  for (let at = 0; at < corners.length; at++) {
    const vertex = source ? source[drawRange.start + at] : drawRange.start + at
    if (vertex >= numbers.length)
      throw new Error(`Sward: the surface's mesh "${mesh.name}" has an index past its last vertex. Check its geometry.`)
    if (numbers[vertex] === 0) {
      vertices[count] = vertex
      numbers[vertex] = ++count
    }
    corners[at] = numbers[vertex] - 1
  }
  return { corners, vertices: vertices.subarray(0, count) }
}

/** Splits a mesh's triangles where its material changes. Those that are in no group count as the last group's. */
function materialRuns(mesh: Mesh): { first: number; slot: number }[] {
  const { groups, drawRange } = mesh.geometry
  const runs = [{ first: 0, slot: 0 }]
  if (!Array.isArray(mesh.material)) return runs
  for (const { start, materialIndex = 0 } of [...groups].sort((a, b) => a.start - b.start)) {
    const first = Math.max(0, Math.floor((start - drawRange.start) / 3))
    if (first >= countTriangles(mesh)) break
    if (first === runs.at(-1)!.first) runs.pop()
    runs.push({ first, slot: materialIndex })
  }
  return runs
}

/** Writes a piece's vertices into the copy, and returns their bounds. `side` multiplies the normals. */
function copyVertices({ mesh, matrix, firstVertex, vertices }: Piece, side: number, copy: SurfaceData): Region {
  const { position, normal } = mesh.geometry.attributes
  const { positions, normals } = copy
  const normalMatrix = new Matrix3().getNormalMatrix(matrix).multiplyScalar(side)
  const vector = new Vector3()
  const bounds = { ...NOWHERE }
  for (let index = 0, at = firstVertex * 3; index < vertices.length; index++, at += 3) {
    vector.fromBufferAttribute(position, vertices[index]).applyMatrix4(matrix).toArray(positions, at)
    const x = positions[at]
    const z = positions[at + 2]
    if (!Number.isFinite(x + positions[at + 1] + z))
      throw new Error(
        `Sward: surface has vertices at NaN or infinity, in the mesh "${mesh.name}". Check its geometry and its transforms.`,
      )
    if (x < bounds.minX) bounds.minX = x
    if (x > bounds.maxX) bounds.maxX = x
    if (z < bounds.minZ) bounds.minZ = z
    if (z > bounds.maxZ) bounds.maxZ = z
    if (normal) vector.fromBufferAttribute(normal, vertices[index]).applyNormalMatrix(normalMatrix).toArray(normals, at)
  }
  return bounds
}

/** Copies the meshes' triangles into flat arrays. The user's own geometry is left as it is. */
export function copyMeshes(placed: PlacedMesh[]): { data: SurfaceData; pieces: Piece[]; origins: PartOrigin[] } {
  const count = placed.reduce((sum, { mesh }) => sum + countTriangles(mesh), 0)
  if (count > MAX_TRIANGLES)
    throw new Error(`Sward: surface has ${count} triangles, and the limit is 10 million. Pass a simpler copy of it.`)
  if (count === 0) throw new Error('Sward: surface has no triangles. Check its geometry.')

  const meshes = new Map<BufferGeometry, Mesh>(placed.map(({ mesh }) => [mesh.geometry, mesh]))
  const usedBy = memoize((geometry: BufferGeometry) => usedVertices(meshes.get(geometry)!))
  let vertexCount = 0
  const pieces = placed.map((entry): Piece => {
    const { vertices } = usedBy(entry.mesh.geometry)
    vertexCount += vertices.length
    return { ...entry, vertices, firstVertex: vertexCount - vertices.length }
  })

  const parts: SurfacePart[] = []
  const origins: PartOrigin[] = []
  // A single mesh is often the largest kind of surface, and its corners need no second copy.
  const isSingle = pieces.length === 1
  const corners = isSingle ? usedBy(pieces[0].mesh.geometry).corners : new Uint32Array(count * 3)
  const data = {
    positions: new Float32Array(vertexCount * 3),
    normals: new Float32Array(vertexCount * 3),
    corners,
    parts,
  }
  let firstCorner = 0
  pieces.forEach((piece, index) => {
    const { mesh, matrix, firstVertex } = piece
    const own = usedBy(mesh.geometry).corners
    if (own.length === 0) return
    if (!isSingle) for (let at = 0; at < own.length; at++) corners[firstCorner + at] = own[at] + firstVertex
    // `BackSide` flips the normals, because a cave is often a closed shape that is seen from within.
    const side = materialOf(mesh)?.side === BackSide ? -1 : 1
    const bounds = copyVertices(piece, side, data)
    const winding = mesh.geometry.attributes.normal ? 0 : side * Math.sign(matrix.determinant())
    for (const { first, slot } of materialRuns(mesh)) {
      parts.push({
        first: firstCorner / 3 + first,
        winding,
        bounds,
        isTransparent: materialOf(mesh, slot)?.transparent === true,
      })
      origins.push({ piece: index, slot })
    }
    firstCorner += own.length
  })
  return { data, pieces, origins }
}
