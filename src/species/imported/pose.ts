import { Matrix3, Matrix4, Vector3, type BufferAttribute, type BufferGeometry } from 'three'
import type { PlacedMesh } from './nodes'

type Attribute = BufferGeometry['attributes'][string]

/** Copies the given vertices as floats. */
function readVertices(attribute: Attribute, vertices: number[], itemSize = attribute.itemSize): Float32Array {
  const values = new Float32Array(vertices.length * itemSize)
  // Unlike `getComponent`, these getters also decode half floats.
  const getters = [attribute.getX, attribute.getY, attribute.getZ, attribute.getW].slice(0, itemSize)
  vertices.forEach((vertex, index) =>
    getters.forEach((get, component) => (values[index * itemSize + component] = get.call(attribute, vertex))),
  )
  return values
}

/** One attribute of the given vertices, with the mesh's morph targets mixed in by their weights. */
export function readMorphed({ mesh: { geometry }, morphWeights }: PlacedMesh, name: string, vertices: number[]) {
  const { itemSize } = geometry.attributes[name]
  const base = readVertices(geometry.attributes[name], vertices)
  const values = base.slice()
  const targets: Attribute[] = geometry.morphAttributes[name as 'position'] ?? []
  targets.forEach((target, index) => {
    const weight = morphWeights?.[index]
    if (!weight) return
    const size = Math.min(itemSize, target.itemSize)
    readVertices(target, vertices, size).forEach((value, from) => {
      const at = Math.floor(from / size) * itemSize + (from % size)
      values[at] += weight * (geometry.morphTargetsRelative ? value : value - base[at])
    })
  })
  return values
}

/** Moves the baked copies of the given vertices into the pose of the mesh's bones, as three's skinning shader does. */
export function applySkin(baked: BufferGeometry, { mesh, bones }: PlacedMesh, vertices: number[]): void {
  const { skinIndex, skinWeight } = mesh.geometry.attributes
  if (!bones || !skinIndex || !skinWeight) return
  const [indices, weights] = [skinIndex, skinWeight].map((attribute) => readVertices(attribute, vertices, 4))
  const { position, normal, tangent } = baked.attributes as Record<string, BufferAttribute | undefined>
  const skin = new Matrix4()
  const axes = new Matrix3()
  const vector = new Vector3()
  for (let index = 0; index < vertices.length; index++) {
    skin.elements.fill(0)
    for (let at = index * 4; at < index * 4 + 4; at++)
      bones[indices[at]]?.elements.forEach((value, element) => (skin.elements[element] += value * weights[at]))
    // Quantized weights do not add up to exactly 1, and the shader does not divide by their sum.
    skin.elements[15] = 1
    position!.setXYZ(index, ...vector.fromBufferAttribute(position!, index).applyMatrix4(skin).toArray())
    axes.setFromMatrix4(skin)
    for (const direction of [normal, tangent])
      direction?.setXYZ(index, ...vector.fromBufferAttribute(direction, index).applyMatrix3(axes).normalize().toArray())
  }
}
