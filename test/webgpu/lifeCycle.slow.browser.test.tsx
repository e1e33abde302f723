import { Terrain as WebGLTerrain } from 'sward'
import { Foliage, GrassLayer, Terrain, Wind } from 'sward/webgpu'
import { MeshBasicMaterial, PerspectiveCamera } from 'three'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'

const meadow = ({ key, edits } = {}) => (
  <Terrain key={key} height={0} workers={0} edits={edits}>
    <Wind time={0} />
    <GrassLayer density={5} fadeDistance={8} />
    <Foliage type="fern" density={0.3} population={{ technique: 'grid' }} fadeDistance={8} />
  </Terrain>
)
const options = () => ({ renderer: 'webgpu', size: [64, 36], camera: new PerspectiveCamera(50, 16 / 9, 0.1, 20) })

/** What the device holds, and the meshes that three remembers having drawn. */
async function held(view) {
  await view.finish()
  const { buffers, textures, bytes } = view.gl.read()
  return { buffers, textures, bytes, renderObjects: view.state.gl._objects._renderObjects.size }
}

test('50 remounts under StrictMode leave nothing behind', async () => {
  const view = await mountTerrain(meadow(), options())
  const first = await view.settle()
  async function remount(key, settles) {
    await view.update(meadow({ key }))
    const picture = settles ? await view.settle() : view.draw()
    await view.update(() => null)
    view.draw()
    return picture
  }
  await remount('first', true)
  const before = await held(view)
  // Most are unmounted while their tiles and shaders are still on their way.
  for (let key = 1; key < 50; key++) await remount(key, key % 16 === 0)
  expect((await remount('last', true)).difference(first)).toBe(0)
  await expect.poll(() => held(view)).toEqual(before)
  expect(view.consoleErrors).toEqual([])
})

test('three forgets the tiles that a flight leaves behind, under a material that outlives them', async () => {
  const view = await mountTerrain(<Terrain material={new MeshBasicMaterial()} tintSurface={false} />, options())
  await view.settle()
  const drawn = new Set()
  for (let x = 0; x < 3000; x += 500) {
    view.look([x + 0.13, 30, 0.37], [x, 0, -10])
    view.camera.far = 100
    view.camera.updateProjectionMatrix()
    await view.settle()
    for (const { object } of view.state.gl._objects._renderObjects) drawn.add(object)
  }
  await view.update(() => null)
  const kept = [...view.state.gl._objects._renderObjects].map(({ object }) => object)
  expect(drawn.size).toBeGreaterThan(12)
  expect(kept.filter(({ material }) => material.isMeshBasicMaterial)).toEqual([])
})

test('after a lost device the terrain still answers and saves, and a new canvas draws the same', async () => {
  const view = await mountTerrain(meadow(), options())
  await view.terrain.settled()
  view.terrain.paint({ mode: 'raise', at: [0, -5], radius: 4, amount: 1 })
  const before = await view.settle()

  const { gl } = view.state
  gl.backend.device.destroy()
  gl.onDeviceLost({ api: 'WebGPU', message: 'The test has destroyed it.' })
  view.look([200.13, 1.7, 0.37], [200, 0, -10])
  view.draw()
  await view.terrain.settled()
  const edits = view.terrain.saveEdits()
  expect(view.error).toBeUndefined()
  expect(view.consoleErrors).toEqual([expect.stringContaining('Device Lost')])
  view.unmount()

  const next = await mountTerrain(meadow({ edits }), options())
  expect((await next.settle()).difference(before)).toBe(0)
  expect(next.terrain.heightAt(0, -5)).toBeGreaterThan(0.5)
})

test.each([
  ['webgl', Terrain, "import from 'sward' in place of 'sward/webgpu'"],
  ['webgpu', WebGLTerrain, "import from 'sward/webgpu' in place of 'sward'"],
])('on %s, the other entry names the right one', async (renderer, Wrong, remedy) => {
  const view = await mountTerrain(<Wrong />, { renderer })
  expect((await view.failure()).message).toContain(remedy)
})
