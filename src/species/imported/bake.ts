import { BufferAttribute, BufferGeometry, type Material } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import type { PlantPart } from '../PlantModel'
import type { PlacedMesh } from './nodes'

const SKIN_ATTRIBUTES = ['skinIndex', 'skinWeight']

/** Copies what a mesh draws into new, indexed float geometry in the model's space: one part for each of its groups. */
export function bakeMesh(placed: PlacedMesh): PlantPart[] {
  const { geometry, material } = placed.mesh
  const { drawRange } = geometry
  const drawEnd = Math.min((geometry.index ?? geometry.attributes.position).count, drawRange.start + drawRange.count)
  const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count: Infinity, materialIndex: 0 }]

  return groups.flatMap(({ start, count, materialIndex = 0 }) => {
    const groupMaterial: Material | undefined = [material].flat()[materialIndex]
    const first = Math.max(start, drawRange.start)
    const triangles = Math.floor((Math.min(start + count, drawEnd) - first) / 3)
    if (!groupMaterial?.visible || triangles <= 0) return []
    return { geometry: bakeTriangles(placed, first, triangles), material: groupMaterial }
  })
}

function bakeTriangles({ mesh: { geometry: source }, matrix }: PlacedMesh, first: number, triangles: number) {
  const determinant = matrix.determinant()
  const corners = determinant < 0 ? [0, 2, 1] : [0, 1, 2]
  const newIndexOf = new Map<number, number>()
  const indices = Array.from({ length: triangles * 3 }, (_, at) => {
    const element = first + at - (at % 3) + corners[at % 3]
    const vertex = source.index ? source.index.getX(element) : element
    if (!newIndexOf.has(vertex)) newIndexOf.set(vertex, newIndexOf.size)
    return newIndexOf.get(vertex)!
  })

  const baked = new BufferGeometry().setIndex(indices)
  for (const [name, attribute] of Object.entries(source.attributes)) {
    if (SKIN_ATTRIBUTES.includes(name) || 'isInstancedBufferAttribute' in attribute) continue
    const { itemSize } = attribute
    const values = new Float32Array(newIndexOf.size * itemSize)
    // Unlike `getComponent`, these getters also decode half floats.
    const getters = [attribute.getX, attribute.getY, attribute.getZ, attribute.getW].slice(0, itemSize)
    for (const [vertex, index] of newIndexOf) {
      getters.forEach((get, component) => (values[index * itemSize + component] = get.call(attribute, vertex)))
    }
    baked.setAttribute(name, new BufferAttribute(values, itemSize))
  }

  baked.applyMatrix4(matrix)
  // A transform that flattens the mesh has no inverse to carry its normals.
  if (!baked.hasAttribute('normal') || determinant === 0) baked.computeVertexNormals()
  const { tangent } = baked.attributes
  if (tangent && determinant < 0) {
    for (let index = 0; index < tangent.count; index++) tangent.setW(index, -tangent.getW(index))
  }
  return baked
}

/** Joins baked parts that share a material, so that each material is one draw. */
export function mergeByMaterial(parts: PlantPart[]): PlantPart[] {
  return [...new Set(parts.map(({ material }) => material))].map((material) => {
    const geometries = parts.filter((part) => part.material === material).map(({ geometry }) => geometry)
    alignAttributes(geometries, material)
    return { geometry: mergeGeometries(geometries), material }
  })
}

/** Gives all the geometries the same attributes, filled with values that change nothing. */
function alignAttributes(geometries: BufferGeometry[], material: Material): void {
  // No tangent is neutral, and without any three derives them from the UVs.
  if (!geometries.every((geometry) => geometry.hasAttribute('tangent'))) {
    for (const geometry of geometries) geometry.deleteAttribute('tangent')
  }

  const sizes = new Map<string, number>(material.vertexColors ? [['color', 3]] : [])
  for (const [name, { itemSize }] of geometries.flatMap(({ attributes }) => Object.entries(attributes))) {
    sizes.set(name, Math.max(itemSize, sizes.get(name) ?? 0))
  }

  for (const geometry of geometries) {
    for (const [name, size] of sizes) {
      const present = geometry.attributes[name]
      if (present?.itemSize === size) continue
      const values = new Float32Array(geometry.attributes.position.count * size).fill(name === 'color' ? 1 : 0)
      present?.array.forEach((value, at) => {
        values[Math.floor(at / present.itemSize) * size + (at % present.itemSize)] = value
      })
      geometry.setAttribute(name, new BufferAttribute(values, size))
    }
  }
}
