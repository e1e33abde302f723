import {
  Box3,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Group,
  InstancedMesh,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LOD,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  Triangle,
  Vector3,
  type Material,
  type Object3D,
} from 'three'
import { describe, expect, test, vi } from 'vitest'
import { plantModelFromObject, type ModelOptions } from '../../src/species/fromObject'
import type { PlantPart } from '../../src/species/PlantModel'

const label = '<Foliage name="oak">'
const bark = new MeshStandardMaterial()

/** A post 0.2 m wide, from `bottom` to `top`. */
function post(bottom: number, top: number, name = '', material: Material | Material[] = bark) {
  const mesh = new Mesh(new BoxGeometry(0.2, top - bottom, 0.2).translate(0, (bottom + top) / 2, 0), material)
  return Object.assign(mesh, { name })
}

function moved<Node extends Object3D>(node: Node, x: number, y: number, z: number): Node {
  node.position.set(x, y, z)
  return node
}

const group = (...children: Object3D[]) => new Group().add(...children)
const convert = (object: Object3D, options?: Partial<ModelOptions>) =>
  plantModelFromObject(object, { label, ...options })
const partsOf = (object: Object3D, options?: Partial<ModelOptions>) => convert(object, options).variants[0].levels[0]
const triangles = ({ geometry }: PlantPart) => geometry.index!.count / 3

function boundsOf(parts: PlantPart[]): number[] {
  const { min, max } = new Box3().setFromObject(group(...parts.map(({ geometry }) => new Mesh(geometry))))
  return [...min, ...max].map((value) => Math.round(value * 1000) / 1000 + 0)
}

describe('the base', () => {
  test.each([
    ['far from the origin', group(moved(post(3, 4), 50, 7, -20)), 0, 1],
    ['centred on the origin', post(-0.5, 0.5), 0, 1],
    ['with roots below the origin', post(-0.1, 1), -0.1, 1],
    ['with roots, on a node that was moved', group(moved(post(-0.1, 1), 9, 4, 9)), -0.1, 1],
    ['that hangs', post(-2, 0), -2, 0],
    ['that lies deep below the origin', group(moved(post(0, 1), 0, -9, 0)), 0, 1],
  ])('of a plant %s', (_, object, bottom, top) => {
    expect(boundsOf(partsOf(object))).toEqual([-0.1, bottom, -0.1, 0.1, top, 0.1])
  })

  test('is under the trunk of a lopsided plant', () => {
    const tree = group(moved(post(0, 2), 30, 5, 0), moved(post(1.5, 2), 32, 5, 0))
    expect(boundsOf(partsOf(tree))).toEqual([-0.1, 0, -0.1, 2.1, 2, 0.1])
  })
})

describe('geometry', () => {
  test("takes the object's own rotation and scale, but not its parent's", () => {
    const plant = post(0, 1)
    plant.scale.set(3, 2, 1)
    plant.rotation.y = Math.PI / 2
    group(moved(plant, 5, 5, 5)).scale.setScalar(10)
    expect(boundsOf(partsOf(plant))).toEqual([-0.1, 0, -0.3, 0.1, 2, 0.3])
  })

  test('keeps faces, normals and tangents in agreement when mirrored', () => {
    const plant = post(0, 1)
    plant.geometry.computeTangents()
    plant.scale.x = -1
    const [{ geometry }] = partsOf(plant)
    const { position, normal, tangent } = geometry.attributes
    const [a, b, c] = geometry.index!.array
    const face = new Triangle().setFromAttributeAndIndices(position, a, b, c).getNormal(new Vector3())
    expect(face.x).toBeCloseTo(-1)
    expect(normal.getX(a)).toBeCloseTo(-1)
    expect(tangent.getW(a)).toBe(-plant.geometry.attributes.tangent.getW(0))
  })

  test('decodes quantized, interleaved vertices, and adds missing normals', () => {
    const buffer = new InterleavedBuffer(new Int16Array([-32767, 0, 0, 9, 32767, 0, 0, 9, 0, 32767, 0, 9]), 4)
    const mesh = new Mesh(
      new BufferGeometry().setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 0, true)),
    )
    mesh.scale.setScalar(3)
    const parts = partsOf(mesh)
    expect(boundsOf(parts)).toEqual([-3, 0, 0, 3, 3, 0])
    expect(parts[0].geometry.attributes.normal.getZ(0)).toBe(1)
  })

  test('splits groups, and merges unlike meshes that share a material', () => {
    const leaf = new MeshStandardMaterial({ vertexColors: true })
    const card = new PlaneGeometry().toNonIndexed().deleteAttribute('uv')
    card.setAttribute('color', new BufferAttribute(new Float32Array(24).fill(0.5), 4))
    const parts = partsOf(group(post(0, 1, '', [bark, bark, leaf, bark, bark, bark]), new Mesh(card, leaf)))
    expect(parts.map(triangles)).toEqual([10, 4])
    expect(parts[0].material).toBe(bark)
    expect(parts[1].material).toBe(leaf)
    expect(new Set(parts[1].geometry.attributes.color.array)).toEqual(new Set([1, 0.5]))
  })

  test('takes what three would draw: instances, no hidden nodes, and the finest level of a LOD', () => {
    const instances = new InstancedMesh(post(0, 1).geometry, bark, 2)
    instances.setMatrixAt(1, new Matrix4().makeTranslation(0, 1, 0))
    const hidden = Object.assign(group(post(0, 9)), { visible: false })
    const parts = partsOf(group(instances, hidden, new LOD().addLevel(post(0, 1), 0).addLevel(post(0, 9), 10)))
    expect(parts.map(triangles)).toEqual([36])
    expect(boundsOf(parts)[4]).toBe(2)
  })
})

test('named variants and levels each stand on their own base', () => {
  const tree = (name: string, height: number) =>
    Object.assign(group(post(0, height, 'near'), moved(post(0, height - 0.5, 'far'), 4, 0, 0)), { name })
  const scene = group(tree('Oak001', 2), moved(tree('Ash_tree', 3), 0, 0, 8))
  const shapesOf = (options: Partial<ModelOptions>) =>
    convert(scene, options).variants.map(({ levels }) => levels.map((parts) => boundsOf(parts).slice(3)))
  const corner = (height: number) => [0.1, height, 0.1]

  expect(shapesOf({ variants: ['Oak.001', 'Ash tree'], lods: ['near', 'far'] })).toEqual([
    [corner(2), corner(1.5)],
    [corner(3), corner(2.5)],
  ])
  expect(shapesOf({ variants: [{ node: 'Ash tree', lods: ['far'] }] })).toEqual([[corner(2.5)]])
})

describe('wind', () => {
  test.each([2, -2])('moves the far end of a plant that reaches y = %i, and not its base', (end) => {
    const { position, bendWeight } = partsOf(post(Math.min(0, end), Math.max(0, end)))[0].geometry.attributes
    bendWeight.array.forEach((weight, index) => expect(weight).toBe(position.getY(index) === end ? 1 : 0))
  })

  test('can follow red, which then does not tint', () => {
    const plant = post(0, 1, '', new MeshStandardMaterial({ vertexColors: true }))
    const colors = Uint8Array.from({ length: 72 }, (_, at) => (at % 3 ? 0 : 51))
    plant.geometry.setAttribute('color', new BufferAttribute(colors, 3, true))
    const { bendWeight, color } = partsOf(plant, { bendBy: 'color' })[0].geometry.attributes
    expect(new Set(bendWeight.array)).toEqual(new Set([Math.fround(0.2)]))
    expect(new Set(color.array)).toEqual(new Set([1]))
  })
})

test("the user's objects are neither changed nor disposed", () => {
  const plant = moved(post(2, 3), 4, 5, 6)
  const scene = group(plant)
  const snapshot = () => JSON.stringify([plant.geometry.attributes, plant.matrix, plant.matrixWorld, bark])
  const before = snapshot()
  const onDispose = vi.fn()
  plant.geometry.addEventListener('dispose', onDispose)
  bark.addEventListener('dispose', onDispose)
  convert(scene).dispose()
  expect(snapshot()).toBe(before)
  expect(plant.parent).toBe(scene)
  expect(onDispose).not.toHaveBeenCalled()
})

test.each<[Object3D, object, string]>([
  [new Group(), {}, 'the model has no visible meshes'],
  [post(0, 1, 'Trunk'), { lods: ['Twig'] }, 'the model has no node named "Twig". Use one of "Trunk".'],
  [post(0, 1), { bendBy: 'color' }, 'the model has no vertex colours'],
  [group(moved(post(0, 1), NaN, 0, 0)), {}, 'the model has vertices at NaN'],
])('bad input %# is refused with its cause', (object, options, cause) => {
  expect(() => convert(object, options)).toThrow(`${label}: ${cause}`)
})
