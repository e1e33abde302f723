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

/** Several meshes in one texture, from which each instance reads its own, so that they can share a draw. */
export class ShapeTable {
  readonly texture: DataTexture
  /** It has the vertices of one instance. The x of each position is the vertex's index. */
  readonly geometry = new BufferGeometry()
  readonly firsts = new Map<BufferGeometry, number>()

  /** A shape with more than `maxCorners` vertices takes several instances. */
  constructor(parts: PlantPart[], maxCorners: number) {
    const values: number[] = []
    for (const { geometry, material } of parts) {
      if (this.firsts.has(geometry)) continue
      this.firsts.set(geometry, values.length / FLOATS_PER_VERTEX)
      const { position, normal, uv, bendWeight, color } = geometry.attributes
      for (let corner = 0; corner < cornerCount(geometry); corner++) {
        const vertex = geometry.index?.getX(corner) ?? corner
        const three = (attribute: typeof position) => [
          attribute.getX(vertex),
          attribute.getY(vertex),
          attribute.getZ(vertex),
        ]
        values.push(...three(position), 0, ...three(normal), uv?.getX(vertex) ?? 0)
        values.push(...(color && material.vertexColors ? three(color) : [1, 1, 1]), uv?.getY(vertex) ?? 0)
        // A single weight is filled out as the GPU does it for an attribute.
        values.push(
          ...[0, 0, 0, 1].map((rest, at) => (at < bendWeight.itemSize ? bendWeight.getComponent(vertex, at) : rest)),
        )
      }
    }
    const rows = Math.ceil(values.length / FLOATS_PER_VERTEX / VERTICES_PER_ROW)
    const data = new Float32Array(rows * VERTICES_PER_ROW * FLOATS_PER_VERTEX)
    data.set(values)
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
