import { Foliage, GrassLayer, Terrain, Wind } from 'sward'
import { OrthographicCamera, PerspectiveCamera, PlaneGeometry, WebGLRenderTarget } from 'three'
import { Reflector } from 'three/examples/jsm/objects/Reflector.js'
import { expect, onTestFinished, test } from 'vitest'
import { BLUE_FLOOR } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'
import { GREEN_POST, LAWN, pictureOf, SMALL } from './garden'

const lawn = (grass, extra?) => (ref) => (
  <>
    <Terrain {...BLUE_FLOOR} viewDistance={40} ref={ref}>
      <Wind time={1} />
      <GrassLayer {...LAWN} {...grass} />
      <Foliage name="post" model={GREEN_POST} density={0.02} fadeDistance={30} />
    </Terrain>
    {extra}
  </>
)

test('a mirror that renders in the middle of the pass leaves the main view culled and whole', async () => {
  const mirror = new Reflector(new PlaneGeometry(0.5, 0.5), { textureWidth: 48, textureHeight: 27, multisample: 0 })
  mirror.position.set(-1, 1.5, -3)
  const view = await mountTerrain(lawn({ alphaBlend: true }), SMALL)
  const alone = await view.settle()
  const { triangles, plants } = view.terrain.stats()

  await view.update(lawn({ alphaBlend: true }, <primitive object={mirror} />))
  expect(view.draw().difference(alone, { left: 0.5 })).toBe(0)
  expect((await view.settle()).difference(alone, { left: 0.5 })).toBe(0)
  expect(view.terrain.stats()).toMatchObject({ triangles, plants })
  expect((await view.gl.during(() => view.draw())).uploadedBytes).toBe(0)
})

test('a minimap pays for its own detail, and neither camera lists again for the other', async () => {
  const view = await mountTerrain(lawn({ density: 200, width: 0.01, fadeDistance: 25 }), { size: [240, 135] })
  const main = await view.settle()
  const { gl, scene } = view.state
  const target = new WebGLRenderTarget(64, 64)
  onTestFinished(() => target.dispose())
  const trianglesOf = async (camera, into = target) => {
    gl.setRenderTarget(into)
    const { triangles } = await view.gl.during(() => gl.render(scene, camera))
    gl.setRenderTarget(null)
    return triangles
  }
  const maps = [new OrthographicCamera(-30, 30, 30, -30, 1, 200), new PerspectiveCamera(40, 1, 1, 200)]
  for (const map of maps) {
    map.position.set(0.13, 80, 0.37)
    map.lookAt(0.13, 0, 0)
    // The main camera sees a quarter of the grass that these do.
    expect(await trianglesOf(map)).toBeLessThan(0.5 * (await trianglesOf(view.camera, null)))
    await trianglesOf(map, null)
    expect(pictureOf(view).share(isRed)).toBeGreaterThan(0.01)
    await trianglesOf(map)
  }

  const frame = await view.gl.during(async () => {
    for (const map of maps) await trianglesOf(map)
    expect(view.draw().difference(main)).toBe(0)
  })
  expect(frame.uploadedBytes).toBe(0)
})

test('the lists of a camera that no longer draws are freed', async () => {
  const view = await mountTerrain(lawn({}), SMALL)
  await view.settle()
  const before = view.gl.read().buffers
  view.state.gl.render(view.state.scene, view.camera.clone())
  expect(view.gl.read().buffers).toBeGreaterThan(before)
  view.state.scene.visible = false
  for (let frame = 0; frame < 310; frame++) view.draw()
  expect(view.gl.read().buffers).toBe(before)
})
