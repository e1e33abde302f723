import {
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  FrontSide,
  MeshStandardMaterial,
  type Texture,
} from 'three'
import type { PlantShape } from '../core/description/types'
import type { PlantModel } from './PlantModel'

/** The texture stays the caller's. `label` starts every error message. */
export function plantModelFromShape(shape: PlantShape, map: Texture | undefined, label: string): PlantModel {
  const positions = Array.from(shape.positions)
  const count = positions.length / 3
  const indices = Array.from(shape.indices)
  if (
    !Number.isInteger(count) ||
    indices.length === 0 ||
    indices.length % 3 !== 0 ||
    !indices.every((index) => positions[index * 3] !== undefined && Number.isInteger(index))
  ) {
    throw new Error(
      `${label} has a shape whose indices are not triangles of its vertices. Give three numbers for each vertex and each triangle.`,
    )
  }
  const sizes = { uvs: 2, normals: 3, bendWeights: 1 }
  for (const [name, size] of Object.entries(sizes)) {
    const length = shape[name as keyof typeof sizes]?.length ?? count * size
    if (length !== count * size)
      throw new Error(
        `${label} has ${length} numbers in shape.${name}. Give ${size} for each of its ${count} vertices.`,
      )
  }
  if (map && !shape.uvs) throw new Error(`${label} has a map, but its shape has no uvs. Add them, or remove the map.`)

  const geometry = new BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
  const top = positions.reduce((highest, value, at) => (at % 3 === 1 ? Math.max(highest, value) : highest), 1e-6)
  const weights =
    shape.bendWeights ?? Array.from({ length: count }, (_, vertex) => Math.max(0, positions[vertex * 3 + 1] / top))
  geometry.setAttribute('bendWeight', new Float32BufferAttribute(Array.from(weights), 1))
  // Cut-out textures have their bottom row at v = 0.
  if (shape.uvs)
    geometry.setAttribute(
      'uv',
      new Float32BufferAttribute(
        Array.from(shape.uvs, (value, at) => (at % 2 ? 1 - value : value)),
        2,
      ),
    )
  if (shape.normals) geometry.setAttribute('normal', new Float32BufferAttribute(Array.from(shape.normals), 3))
  else geometry.computeVertexNormals()
  // Faces laid back to back cancel out, and a normal of no length would light them black.
  const { normal } = geometry.attributes
  for (let vertex = 0; vertex < count; vertex++)
    if (!(normal.getX(vertex) || normal.getY(vertex) || normal.getZ(vertex))) normal.setY(vertex, 1)

  const material = new MeshStandardMaterial({
    map: map ?? null,
    alphaTest: map ? 0.5 : 0,
    side: shape.doubleSided === false ? FrontSide : DoubleSide,
  })
  return {
    variants: [{ levels: [[{ geometry, material }]] }],
    translucency: 0.3,
    volumeNormals: true,
    dispose() {
      geometry.dispose()
      material.dispose()
    },
  }
}
