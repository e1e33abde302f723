import {
  BackSide,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Matrix3,
  Ray,
  Triangle,
  Vector3,
  type Mesh,
  type MeshStandardMaterial,
} from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import { SurfaceGround } from '../../core/ground/SurfaceGround'
import { atSite, type SurfaceMesh } from '../../core/ground/SurfaceMesh'
import type { Region } from '../../core/region'
import type { Site } from '../../core/Site'
import { cornersOf, countTriangles, type PlacedMesh } from '../../engine/scene/meshes'

const MAX_TRIANGLES = 10_000_000

interface Piece extends PlacedMesh {
  corners: number[]
  /** The index of its first triangle. */
  first: number
}

const firstMaterial = (mesh: Mesh) => [mesh.material].flat()[0] as MeshStandardMaterial

function vertexNormals({ geometry }: Mesh) {
  if (geometry.attributes.normal) return geometry.attributes.normal
  const copy = new BufferGeometry().setIndex(geometry.index).setAttribute('position', geometry.attributes.position)
  copy.computeVertexNormals()
  return copy.attributes.normal
}

/** A copy of the user's triangles, with a BVH over it. Their own geometry is left as it is. */
export class IndexedSurface implements SurfaceMesh {
  readonly positions: Float32Array
  readonly normals: Float32Array
  readonly bounds: Region
  /** The triangle that `find` last found. */
  lastFound = 0
  private readonly top: number
  private readonly pieces: Piece[] = []
  private readonly bvh: MeshBVH
  private readonly ray = new Ray(new Vector3(), new Vector3(0, -1, 0))
  private readonly triangle = new Triangle()
  private readonly weights = new Vector3()

  constructor(placed: PlacedMesh[]) {
    const count = placed.reduce((sum, { mesh }) => sum + countTriangles(mesh), 0)
    if (count > MAX_TRIANGLES)
      throw new Error(`Sward: surface has ${count} triangles, and the limit is 10 million. Pass a simpler copy of it.`)
    let first = 0
    for (const entry of placed) {
      this.pieces.push({ ...entry, corners: cornersOf(entry.mesh), first })
      first += countTriangles(entry.mesh)
    }
    this.positions = new Float32Array(count * 9)
    this.normals = new Float32Array(count * 9)
    for (const piece of this.pieces) this.copyPiece(piece)
    if (count === 0 || !this.positions.every(Number.isFinite)) {
      throw new Error(
        'Sward: surface has no triangles, or has vertices at NaN or infinity. Check its geometry and its transforms.',
      )
    }

    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(this.positions, 3))
    geometry.computeBoundingBox()
    const { min, max } = geometry.boundingBox!
    this.bounds = { minX: min.x, minZ: min.z, maxX: max.x, maxZ: max.z }
    this.top = max.y + 1
    // An indirect BVH does not reorder the triangles, whose indices seed their plants.
    this.bvh = new MeshBVH(geometry, { indirect: true })
  }

  createGround(assetId: number): SurfaceGround {
    return new SurfaceGround(this, assetId)
  }

  forEachTriangle({ minX, minZ, maxX, maxZ }: Region, visit: (triangle: number) => void): void {
    const found: number[] = []
    this.bvh.shapecast({
      intersectsBounds: ({ min, max }) => min.x <= maxX && max.x >= minX && min.z <= maxZ && max.z >= minZ,
      intersectsRange: (offset, count) => {
        for (let index = offset; index < offset + count; index++) found.push(this.bvh.resolveTriangleIndex(index))
        return false
      },
    })
    for (const triangle of found) visit(triangle)
  }

  find(site: Site, y?: number): boolean {
    const { origin } = this.ray
    origin.set(site.x, y ?? this.top, site.z)
    const hit = y === undefined ? this.bvh.raycastFirst(this.ray, DoubleSide) : this.bvh.closestPointToPoint(origin)
    if (!hit) return false
    site.triangle = this.lastFound = hit.faceIndex!
    const { a, b, c } = this.triangle
    ;[a, b, c].forEach((corner, index) => corner.fromArray(this.positions, site.triangle * 9 + index * 3))
    this.triangle.getBarycoord(hit.point, this.weights)
    site.weightB = this.weights.y
    site.weightC = this.weights.z
    return true
  }

  attribute(name: string, component: number): (site: Site) => number {
    const values = new Float32Array(this.positions.length / 3)
    for (const { mesh, corners, first } of this.pieces) {
      const { attributes } = mesh.geometry
      const attribute = attributes[name]
      if (!attribute || component >= attribute.itemSize) {
        const lacks = attribute
          ? `has only ${attribute.itemSize} channels in it`
          : `has only ${Object.keys(attributes).join(', ')}`
        throw new Error(
          `Sward: a mask reads the attribute "${name}", but the surface's mesh "${mesh.name}" ${lacks}. Add it, or give the mask a src and bounds.`,
        )
      }
      corners.forEach((vertex, at) => (values[first * 3 + at] = attribute.getComponent(vertex, component)))
    }
    return (site) => atSite(values, site, 1, 0)
  }

  flipsY(triangle: number): boolean {
    return firstMaterial(this.pieces[this.pieceOf(triangle)].mesh).map?.flipY ?? true
  }

  /** Returns the index of the placed mesh that a triangle came from. */
  pieceOf(triangle: number): number {
    let low = 0
    for (let high = this.pieces.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1
      if (this.pieces[middle].first <= triangle) low = middle
      else high = middle - 1
    }
    return low
  }

  private copyPiece({ mesh, matrix, corners, first }: Piece): void {
    const normals = vertexNormals(mesh)
    // `BackSide` flips the normals, because a cave is often a closed shape that is seen from within.
    const normalMatrix = new Matrix3()
      .getNormalMatrix(matrix)
      .multiplyScalar(firstMaterial(mesh).side === BackSide ? -1 : 1)
    const vector = new Vector3()
    corners.forEach((vertex, at) => {
      vector
        .fromBufferAttribute(mesh.geometry.attributes.position, vertex)
        .applyMatrix4(matrix)
        .toArray(this.positions, first * 9 + at * 3)
      vector
        .fromBufferAttribute(normals, vertex)
        .applyNormalMatrix(normalMatrix)
        .toArray(this.normals, first * 9 + at * 3)
    })
  }
}
