import { Box3, Mesh, type Material, type Object3D } from 'three'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { afterAll, beforeEach, expect, test } from 'vitest'
import { plantModelFromObject } from '../../src/species/fromObject'
import type { PlantPart } from '../../src/species/PlantModel'
import { createDracoLoader } from '../../stories/editor/createDracoLoader'
import { skipWithoutSharedData } from '../support/sharedData'

const draco = createDracoLoader()
const loader = new GLTFLoader().setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder)

beforeEach(skipWithoutSharedData)
afterAll(() => void draco.dispose())

async function loadScene(file: string): Promise<Object3D> {
  return (await loader.loadAsync(`/shared/models/${file}`)).scene
}

const countTriangles = (parts: PlantPart[]) => parts.reduce((sum, { geometry }) => sum + geometry.index!.count / 3, 0)
const boundsOf = (parts: PlantPart[]) =>
  parts.reduce((bounds, { geometry }) => bounds.expandByObject(new Mesh(geometry)), new Box3())

test.each([
  { file: 'fern_02.glb', materials: 1, triangles: 6231, width: 1.972, bottom: -0.03, top: 0.397 },
  { file: 'flower_white.glb', materials: 6, triangles: 788, width: 1.441, bottom: -0.007, top: 1.762 },
  { file: 'kenney/grass.glb', materials: 1, triangles: 72, width: 0.51, bottom: 0, top: 0.309 },
  { file: 'grassLODs.glb', materials: 1, triangles: 114, width: 1.063, bottom: -0.019, top: 0.194 },
  { file: 'island.glb', materials: 1, triangles: 2048, width: 18.404, bottom: 0, top: 1.476 },
  { file: 'draco-ground.glb', materials: 1, triangles: 1536, width: 30.024, bottom: 0, top: 3.356 },
])('$file keeps its size, triangles and materials', async ({ file, materials, triangles, width, bottom, top }) => {
  const scene = await loadScene(file)
  const ownMaterials = new Set<Material | Material[]>()
  scene.traverse((node) => node instanceof Mesh && ownMaterials.add(node.material))
  const [parts] = plantModelFromObject(scene, { label: file }).variants[0].levels

  expect(parts.filter(({ material }) => ownMaterials.has(material))).toHaveLength(materials)
  expect(countTriangles(parts)).toBe(triangles)
  const { min, max } = boundsOf(parts)
  expect(max.x - min.x).toBeCloseTo(width, 2)
  expect(min.y).toBeCloseTo(bottom, 2)
  expect(max.y).toBeCloseTo(top, 2)
  expect(Math.abs(min.x + max.x) / 2).toBeLessThan(width * 0.2)
  for (const { array } of parts.flatMap(({ geometry }) => Object.values(geometry.attributes))) {
    expect(array instanceof Float32Array && array.every(Number.isFinite)).toBe(true)
  }
})

test('levels that stand side by side in the file come to stand in one place', async () => {
  const lods = ['Grass.LOD00', 'Grass.LOD01', 'Grass.LOD02']
  const { levels } = plantModelFromObject(await loadScene('grassLODs.glb'), { lods, label: 'grass' }).variants[0]
  expect(levels.map(countTriangles)).toEqual([66, 32, 16])
  for (const { min, max } of levels.map(boundsOf)) {
    expect(Math.hypot(min.x + max.x, min.z + max.z) / 2).toBeLessThan(0.04)
    expect(Math.abs(min.y)).toBeLessThan(0.02)
  }
})

test('an unknown name lists the names as they were authored', async () => {
  const scene = await loadScene('grassLODs.glb')
  expect(() => plantModelFromObject(scene, { variants: ['Fern'], label: 'grass' })).toThrow('"Grass.LOD01"')
})
