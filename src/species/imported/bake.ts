import { BufferAttribute, BufferGeometry, type Color, type Material } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { memoize } from '../../core/memoize'
import type { PlantPart } from '../PlantModel'
import type { PlacedMesh } from './nodes'
import { applySkin, readMorphed } from './pose'
import { withMapOfNodes } from './withMapOfNodes'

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
    const part = { geometry: bakeTriangles(placed, first, triangles), material: withMapOfNodes(groupMaterial) }
    part.geometry.name = placed.mesh.name
    if (placed.color) paintInstance(part, placed.color)
    return { ...part, meshMatrix: placed.matrix.determinant() === 0 ? undefined : placed.matrix.clone() }
  })
}

const withVertexColors = memoize((material: Material): Material =>
  Object.create(material, { vertexColors: { value: true, writable: true } }),
)

/** An instance's colour becomes vertex colours, under a material that inherits all else from the user's. */
function paintInstance(part: PlantPart, { r, g, b }: Color): void {
  const { geometry, material } = part
  const { position, color } = geometry.attributes
  const colors =
    material.vertexColors && color ? color : new BufferAttribute(new Float32Array(position.count * 3).fill(1), 3)
  for (let at = 0; at < colors.count; at++)
    colors.setXYZ(at, colors.getX(at) * r, colors.getY(at) * g, colors.getZ(at) * b)
  geometry.setAttribute('color', colors)
  part.material = withVertexColors(material)
}

function bakeTriangles(placed: PlacedMesh, first: number, triangles: number) {
  const {
    mesh: { geometry: source },
    matrix,
  } = placed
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
  const vertices = [...newIndexOf.keys()]
  for (const [name, attribute] of Object.entries(source.attributes)) {
    if (SKIN_ATTRIBUTES.includes(name) || 'isInstancedBufferAttribute' in attribute) continue
    baked.setAttribute(name, new BufferAttribute(readMorphed(placed, name, vertices), attribute.itemSize))
  }

  applySkin(baked, placed, vertices)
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
    const own = parts.filter((part) => part.material === material)
    const geometries = own.map(({ geometry }) => geometry)
    alignAttributes(geometries, material)
    // The meshes' names help to tell leaves from wood, but only where one name holds for the whole part.
    const name = geometries.length === 1 ? geometries[0].name : ''
    return { geometry: Object.assign(mergeGeometries(geometries), { name }), material, meshMatrix: own[0].meshMatrix }
  })
}

/** Gives all the geometries the same attributes, filled with values that change nothing. */
function alignAttributes(geometries: BufferGeometry[], material: Material): void {
  // No default tangent would be harmless, so all are dropped if any is missing. Three then derives them from the UVs.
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
