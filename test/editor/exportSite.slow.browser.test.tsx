import { Foliage, GrassLayer, Terrain, TerrainLayer, Water } from 'sward'
import { Box3, BoxGeometry, Group, Matrix4, Mesh, MeshStandardMaterial, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'
import { exportCounts } from '../../src/editor/files/exportCounts'
import { exportGltf } from '../../src/editor/files/gltf/exportGltf'
import { useTerrainAccess } from '../../src/editor/TerrainAccess'
import { mountTerrain } from '../support/mountTerrain'

const REGION = { minX: -10, minZ: -10, maxX: 10, maxZ: 10 }
const BED = [{ center: [-5, -5], radius: 3 }]
const GRID = { technique: 'grid' }

async function exported(props, children) {
  const found = {}
  function Access() {
    Object.assign(found, { terrain: useTerrainAccess('test') })
    return null
  }
  const view = await mountTerrain(
    <Terrain {...props}>
      {children}
      <Access />
    </Terrain>,
    { size: [32, 18] },
  )
  const { bytes, caveat } = await exportGltf(found.terrain, REGION)
  const { scene } = await new GLTFLoader().parseAsync(bytes.buffer, '')
  return { view, scene, caveat, terrain: found.terrain }
}

test('a region opens in GLTFLoader, with its ground, its water and every plant in its place', async () => {
  const { view, scene, caveat, terrain } = await exported(
    { height: (x) => 0.1 * x, size: 40 },
    <>
      <GrassLayer density={1} />
      <Foliage name="=rock" type="rock" density={0.2} population={GRID} />
      <TerrainLayer name="bed" color="red" areas={BED} />
      <Water areas={[{ center: [5, 5], radius: 3 }]} level={0.2} />
    </>,
  )
  const positions = scene.children.flatMap((mesh) =>
    Array.from({ length: mesh.isInstancedMesh ? mesh.count : 0 }, (_, index) => {
      const matrix = new Matrix4()
      mesh.getMatrixAt(index, matrix)
      return new Vector3().setFromMatrixPosition(matrix)
    }),
  )
  const plants = view.terrain.plantsIn('=rock', REGION)
  expect(plants.length).toBeGreaterThan(50)
  expect(positions.length).toBe(plants.length)
  for (const { position } of plants)
    expect(Math.min(...positions.map((each) => each.distanceTo(new Vector3(...position))))).toBeLessThan(1e-4)
  expect(caveat).toMatch(/no meshes in the file: grass/)
  expect(new Box3().setFromObject(scene.getObjectByName('water')).max.y).toBeCloseTo(0.2)

  const ground = scene.getObjectByName('ground')
  expect(new Box3().setFromObject(ground).max.toArray()).toEqual([10, expect.closeTo(1), 10])
  const pen = new OffscreenCanvas(20, 20).getContext('2d')
  pen.drawImage(ground.material.map.image, 0, 0, 20, 20)
  expect([...pen.getImageData(5, 5, 1, 1).data]).toEqual([255, 0, 0, 255])
  const [red, green] = pen.getImageData(15, 5, 1, 1).data
  expect(green).toBeGreaterThan(red)

  expect(exportCounts(terrain, { region: REGION })).toContain(`"'=rock","rock","base",${plants.length},\r\n`)
})

test("a surface is exported as the user's own meshes", async () => {
  const slab = (name, x) =>
    Object.assign(new Mesh(new BoxGeometry(8, 1, 8).translate(x, 0, 0), new MeshStandardMaterial({ color: 'blue' })), {
      name,
    })
  const { scene } = await exported({ surface: new Group().add(slab('near', 0), slab('far', 50)) }, null)
  expect(scene.children.map(({ name, material }) => [name, material.color.getHex()])).toEqual([['near', 0x0000ff]])
})
