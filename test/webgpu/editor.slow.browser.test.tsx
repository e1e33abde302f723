import { Brush } from 'sward/editor'
import { Foliage, Terrain } from 'sward/webgpu'
import { BoxGeometry, Mesh } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { MeshStandardNodeMaterial } from 'three/webgpu'
import { expect, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { exportGltf } from '../../src/editor/files/gltf/exportGltf'
import { useTerrainAccess } from '../../src/editor/TerrainAccess'
import { standingAt } from '../browser/keys'
import { drag } from '../editing/input'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'

test('a plant is picked, exported, inspected and brushed away under a terrain on WebGPU', async () => {
  const model = new Mesh(new BoxGeometry(), new MeshStandardNodeMaterial({ color: 'red' }))
  const onClick = vi.fn()
  const found = {}
  const Access = () => void Object.assign(found, { terrain: useTerrainAccess('test') })
  const content = (isBrushing) => (
    <Terrain height={0} size={16}>
      <Foliage name="posts" model={model} {...standingAt([0, 0])} onClick={onClick} />
      <Foliage name="bed" model={model} modelScale={0.05} density={1} areas={[{ center: [4, 0], radius: 2 }]} />
      <Brush target="posts" mode="erase" radius={2} enabled={isBrushing} />
      <Access />
    </Terrain>
  )
  const view = await mountTerrain(content(false), { renderer: 'webgpu', eye: [0.013, 12, 0.1], target: [0, 0, 0] })
  const middle = view.project([0, 0, 0])
  const before = await view.settle()
  expect(isRed(before.at(...middle))).toBe(true)
  await userEvent.click(page.elementLocator(view.state.gl.domElement))
  expect(onClick).toHaveBeenCalledOnce()

  const { bytes } = await exportGltf(found.terrain, { minX: -1, minZ: -1, maxX: 1, maxZ: 1 })
  const { scene } = await new GLTFLoader().parseAsync(bytes.buffer, '')
  expect(scene.getObjectByName('posts').material.color.getHex()).toBe(0xff0000)

  await view.update(content(true))
  await drag([middle])
  const brushed = await view.settle()
  expect(isRed(brushed.at(...middle))).toBe(false)
  const rim = { left: 0.3, right: 0.45 }
  expect(brushed.share((color) => Math.min(...color) > 180, rim)).toBeGreaterThan(0)

  found.terrain.overrideInput((input) => ({ ...input, options: { ...input.options, inspected: 'bed' } }))
  const field = await view.settle()
  const [inside, outside] = [4, -4].map((x) => field.at(...view.project([x, 0, 0])))
  expect(Math.max(...inside.map((value, at) => Math.abs(value - outside[at])))).toBeGreaterThan(60)
  await view.finish()
  expect(view.consoleErrors).toEqual([])
})
