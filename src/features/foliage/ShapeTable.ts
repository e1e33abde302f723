import { BufferAttribute, BufferGeometry, DataTexture, FloatType, RGBAFormat } from 'three'
import type { PlantPart } from '../../species/PlantModel'

/** These must match `leaf.vert.glsl`. */
const VERTICES_PER_ROW = 256
const FLOATS_PER_VERTEX = 16

export function cornerCount(geometry: BufferGeometry): number {
  return (geometry.index ?? geometry.attributes.position).count
}

export function trianglesOf(parts: PlantPart[]): number {
  return parts.reduce((sum, { geometry }) => sum + cornerCount(geometry) / 3, 0)
}

function writeCorners({ geometry, material }: PlantPart, data: Float32Array, at: number): void {
  const { position, normal, uv, bendWeight, color } = geometry.attributes
  for (let corner = 0, count = cornerCount(geometry); corner < count; corner++, at += FLOATS_PER_VERTEX) {
    const vertex = geometry.index?.getX(corner) ?? corner
    for (let axis = 0; axis < 3; axis++) {
      data[at + axis] = position.getComponent(vertex, axis)
      data[at + 4 + axis] = normal.getComponent(vertex, axis)
      data[at + 8 + axis] = color && material.vertexColors ? color.getComponent(vertex, axis) : 1
    }
    data[at + 7] = uv?.getX(vertex) ?? 0
    data[at + 11] = uv?.getY(vertex) ?? 0
    // A single weight is filled out as the GPU does it for an attribute.
    data[at + 15] = 1
    for (let part = 0; part < bendWeight.itemSize; part++) data[at + 12 + part] = bendWeight.getComponent(vertex, part)
  }
}

/** Several meshes in one texture, from which each instance reads its own, so that they can share a draw. */
export class ShapeTable {
  readonly texture: DataTexture
  /** It has the vertices of one instance. The x of each position is the vertex's index. */
  readonly geometry = new BufferGeometry()
  readonly firsts = new Map<BufferGeometry, number>()

  /** A shape with more than `maxCorners` vertices takes several instances. */
  constructor(parts: PlantPart[], maxCorners: number) {
    let corners = 0
    const unique = parts.filter(({ geometry }) => {
      if (this.firsts.has(geometry)) return false
      this.firsts.set(geometry, corners)
      corners += cornerCount(geometry)
      return true
    })
    const rows = Math.ceil(corners / VERTICES_PER_ROW)
    const data = new Float32Array(rows * VERTICES_PER_ROW * FLOATS_PER_VERTEX)
    for (const part of unique) writeCorners(part, data, this.firsts.get(part.geometry)! * FLOATS_PER_VERTEX)
    this.texture = new DataTexture(data, VERTICES_PER_ROW * 4, rows, RGBAFormat, FloatType)
    this.texture.needsUpdate = true
    const longest = Math.min(maxCorners, Math.max(...parts.map(({ geometry }) => cornerCount(geometry))))
    this.geometry.setAttribute(
      'position',
      new BufferAttribute(
        Float32Array.from({ length: longest * 3 }, (_, at) => (at % 3 ? 0 : at / 3)),
        3,
      ),
    )
  }
}
