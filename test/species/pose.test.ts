import fc from 'fast-check'
import {
  Bone,
  BoxGeometry,
  BufferAttribute,
  Color,
  DetachedBindMode,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Skeleton,
  SkinnedMesh,
  Vector3,
} from 'three'
import { expect, test } from 'vitest'
import { plantModelFromObject } from '../../src/species/fromObject'

const convert = (object) => plantModelFromObject(object, { label: 'plant' })
const partOf = (object) => convert(object).variants[0].levels[0][0]
const box = () => new BoxGeometry(0.2, 1, 0.2).translate(0, 0.5, 0).toNonIndexed()
const vertexOf = (attribute, index) => new Vector3().fromBufferAttribute(attribute, index)
const between = (min, max) => fc.double({ min, max, noNaN: true })

/** Compares the plant's vertices with three's own, wherever the plant's base was put. */
function expectSameShape({ geometry }, mesh, root) {
  root.updateMatrixWorld(true)
  const { position } = geometry.attributes
  const shifts = Array.from({ length: position.count }, (_, index) =>
    mesh.localToWorld(mesh.getVertexPosition(index, new Vector3())).sub(vertexOf(position, index)),
  )
  for (const shift of shifts) expect(shift.distanceTo(shifts[0])).toBeLessThan(1e-4)
}

function addMorphs(geometry) {
  const targets = [box().scale(1, 3, 1), box().rotateZ(1)]
  for (const name of ['position', 'normal'])
    geometry.morphAttributes[name] = targets.map(({ attributes }) => attributes[name])
  return geometry
}

test('morph targets are mixed in by their weights', () => {
  fc.assert(
    fc.property(between(-1, 1), between(0, 1), fc.boolean(), (first, second, isRelative) => {
      const mesh = new Mesh(Object.assign(addMorphs(box()), { morphTargetsRelative: isRelative }))
      mesh.morphTargetInfluences = [first, second]
      expectSameShape(partOf(mesh), mesh, mesh)
    }),
    { seed: 1, numRuns: 20 },
  )
})

test('morph targets turn normals too', () => {
  const mesh = new Mesh(addMorphs(box()))
  mesh.morphTargetInfluences = [0, 1]
  expect(partOf(mesh).geometry.attributes.normal.getY(0)).toBeCloseTo(Math.sin(1))
})

/** As quantizers write it: positions within ±1, with the real size in the bones' inverse matrices. */
function quantizedTree(size) {
  const geometry = addMorphs(box())
  const { position } = geometry.attributes
  const skin = (values) => Uint8Array.from({ length: position.count * 4 }, (_, at) => values[at % 4])
  geometry.setAttribute(
    'position',
    new BufferAttribute(
      Int16Array.from(position.array, (value) => value * 32767),
      3,
      true,
    ),
  )
  geometry.setAttribute('skinIndex', new BufferAttribute(skin([0, 1, 0, 0]), 4))
  geometry.setAttribute('skinWeight', new BufferAttribute(skin([85, 170, 0, 0]), 4, true))
  const bones = [new Bone(), new Bone()]
  const mesh = new SkinnedMesh(geometry)
  const inverses = bones.map(() => new Matrix4().makeScale(size, size, size))
  mesh.bind(new Skeleton(bones, inverses), new Matrix4())
  return { root: new Group().add(mesh, bones[0].add(bones[1])), mesh, bones }
}

test('a quantized skinned mesh has its real size, whether the scene or only the mesh is the model', () => {
  const { root, mesh } = quantizedTree(12)
  mesh.scale.setScalar(0.01)
  for (const model of [root, mesh]) {
    const { geometry } = partOf(model)
    geometry.computeBoundingBox()
    expect(geometry.boundingBox.max.y).toBeCloseTo(12, 3)
  }
})

test('a skinned mesh takes the pose of its bones, after its morph targets', () => {
  fc.assert(
    fc.property(between(-1, 1), between(0.5, 3), between(0, 1), fc.boolean(), (turn, scale, weight, isDetached) => {
      const { root, mesh, bones } = quantizedTree(4)
      if (isDetached) mesh.bindMode = DetachedBindMode
      mesh.morphTargetInfluences = [weight, 0]
      mesh.position.x = 3
      bones[1].rotation.z = turn
      bones[1].position.y = scale
      root.scale.setScalar(scale)
      const part = partOf(root)
      expect(bones[1].matrixWorld).toEqual(new Matrix4())
      expectSameShape(part, mesh, root)
    }),
    { seed: 1, numRuns: 20 },
  )
})

test('bones turn normals too', () => {
  const { root, bones } = quantizedTree(4)
  bones[0].rotation.z = 0.5
  expect(partOf(root).geometry.attributes.normal.getY(0)).toBeCloseTo(Math.sin(0.5))
})

test('instances keep their own colours and morph weights', () => {
  const material = new MeshStandardMaterial()
  const instances = new InstancedMesh(addMorphs(box()), material, 2)
  for (const index of [0, 1]) {
    instances.setColorAt(index, new Color(index, 0.5, 0))
    instances.setMorphAt(index, { morphTargetInfluences: [index, 0] })
  }
  const part = partOf(instances)
  const { position, color } = part.geometry.attributes
  expect([0, 36].map((index) => [position.getY(index), ...vertexOf(color, index)])).toEqual([
    [1, 0, 0.5, 0],
    [3, 1, 0.5, 0],
  ])
  expect([part.material.vertexColors, material.vertexColors]).toEqual([true, false])
})

test('a model is out of date when a mesh gets another material, or a hidden one is shown', () => {
  const [shown, hidden] = [true, false].map((visible) => new MeshStandardMaterial({ visible }))
  const mesh = new Mesh(box(), [shown, hidden, shown, shown, shown, shown])
  const first = convert(mesh)
  shown.color.set('red')
  expect(first.isOutdated()).toBe(false)
  hidden.visible = true
  expect(first.isOutdated()).toBe(true)
  const second = convert(mesh)
  expect(second.isOutdated()).toBe(false)
  mesh.material[2] = hidden
  expect(second.isOutdated()).toBe(true)
})
