import { MeshReflectorMaterial, PerspectiveCamera as DefaultCamera, View } from '@react-three/drei'
import { Foliage, GrassLayer, Terrain, Wind } from 'sward'
import { ArrayCamera, OrthographicCamera, PerspectiveCamera, PlaneGeometry, Vector4 } from 'three'
import { Reflector } from 'three/examples/jsm/objects/Reflector.js'
import { expect, onTestFinished, test, vi } from 'vitest'
import { BLUE_FLOOR, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isGreen, isMagenta, isRed } from '../support/Picture'
import { garden, GREEN_POST, LAWN, pictureOf, SMALL } from './garden'

const LEFT = { right: 0.5 }
const RIGHT = { left: 0.5 }

/** The mean length of the runs of red along the rows. */
function bladeWidth(picture) {
  const red = picture.where(isRed)
  return red.length / red.filter(({ x, y }) => x === 0 || !isRed(picture.at(x - 1, y))).length
}

test('an orthographic camera sees the same grass from any distance, from above and aslant', async () => {
  const camera = Object.assign(new OrthographicCamera(-3, 3, 3, -3, 0.1, 2000), { manual: true })
  const view = await mountTerrain(garden(), { camera, size: [64, 64] })
  for (const [y, z] of [
    [1, 1e-4],
    [0.6, 0.8],
  ]) {
    view.look([0.13, 10 * y, 10 * z - 4], [0.13, 0, -4])
    const near = await view.settle()
    view.look([0.13, 500 * y, 500 * z - 4], [0.13, 0, -4])
    expect((await view.settle()).difference(near, undefined, 30)).toBeLessThan(0.03)
    for (const window of [LEFT, RIGHT, { top: 0.5 }, { bottom: 0.5 }])
      expect(near.share(isRed, window)).toBeGreaterThan(0.05)
    expect(near.share(isGreen)).toBeGreaterThan(0.002)
    expect(near.share(isMagenta)).toBe(0)
  }
})

test('a camera on a rig, and a new default camera, are followed', async () => {
  const view = await mountTerrain(garden(), { ...SMALL, eye: [300.13, 1.7, 0.37], target: [200, 1.7, 0.37] })
  const direct = await view.settle()
  expect(direct.share(isRed)).toBeGreaterThan(0.05)
  view.look([0.13, 1.7, 0.37], [0.13, 0, -10])
  await view.settle()
  await view.update((ref) => (
    <>
      {garden({ ref })}
      <group position={[300.13, 0, 0.37]} rotation-y={Math.PI / 2}>
        <DefaultCamera makeDefault position-y={1.7} fov={50} far={300} />
      </group>
    </>
  ))
  expect(view.state.camera).not.toBe(view.camera)
  expect((await view.settle()).difference(direct, undefined, 8)).toBeLessThan(0.005)
})

test.for([
  ['both eyes of a headset', 0],
  ['the halves of a split screen', 1.5],
])('%s see what each would alone', async ([, turn]) => {
  const view = await mountTerrain(garden(), SMALL)
  await view.settle()
  const { gl, scene } = view.state
  const eyes = [-1, 1].map((side) => {
    const eye = new PerspectiveCamera(70, 48 / 54, 0.1, 300)
    eye.position.set(0.13 + side, 1.7, 0.37)
    eye.rotation.set(-0.3, side * turn, 0, 'YXZ')
    eye.updateMatrixWorld()
    return Object.assign(eye, { viewport: new Vector4(24 + 24 * side, 0, 48, 54) })
  })
  gl.render(scene, new ArrayCamera(eyes))
  const both = pictureOf(view)
  for (const [index, half] of [LEFT, RIGHT].entries()) {
    gl.setViewport(eyes[index].viewport)
    gl.render(scene, eyes[index])
    expect(both.share(isRed, half)).toBeGreaterThan(0.05)
    expect(pictureOf(view).difference(both, half)).toBe(0)
  }
})

test("each of drei's Views streams its own terrain around its own camera", async () => {
  const terrains = []
  const tracks = [0, 48].map((left) => {
    const current = document.body.appendChild(document.createElement('div'))
    current.style.cssText = `position: fixed; top: 0; left: ${left}px; width: 48px; height: 54px`
    onTestFinished(() => current.remove())
    return { current }
  })
  const view = await mountTerrain(
    () =>
      ['red', 'lime'].map((color, index) => (
        <View key={color} track={tracks[index]} index={index + 1}>
          <ambientLight intensity={3} />
          <DefaultCamera makeDefault position={[500.13 * (index + 1), 1.7, 0.37]} rotation-x={-0.3} far={100} />
          <Terrain {...BLUE_FLOOR} ref={(terrain) => void (terrains[index] = terrain)}>
            <GrassLayer {...LAWN} color={color} tipColor={color} />
          </Terrain>
        </View>
      )),
    SMALL,
  )
  await vi.waitUntil(() => terrains[0] && terrains[1])
  await Promise.all(terrains.map((terrain) => terrain.settled()))
  const picture = view.draw()
  expect(Math.min(picture.share(isRed, LEFT), picture.share(isGreen, RIGHT))).toBeGreaterThan(0.1)
  expect(picture.share(isRed, RIGHT) + picture.share(isGreen, LEFT)).toBe(0)
})

test('two canvases share a model and a material, and one outlives the other', async () => {
  const [first, second] = [await mountTerrain(garden(), SMALL), await mountTerrain(garden(), SMALL)]
  const [picture, twin] = await Promise.all([first.settle(), second.settle()])
  expect(picture.share(isGreen)).toBeGreaterThan(0.01)
  expect(twin.difference(picture)).toBe(0)
  await first.update(() => null)
  expect(second.draw().difference(picture)).toBe(0)
})

test('a mirror shows the plants behind the camera, and takes none from before it', async () => {
  const mirror = new Reflector(new PlaneGeometry(2.5, 3), { textureWidth: 96, textureHeight: 54, multisample: 0 })
  mirror.position.set(-1.5, 1.5, -4)
  const scene = (extra) => (ref) => (
    <>
      <Terrain {...BLUE_FLOOR} viewDistance={40} ref={ref}>
        <Wind time={1} />
        <GrassLayer {...LAWN} alphaBlend />
        <Foliage name="post" model={GREEN_POST} {...standingAt([2, -7], [-4, 2])} fadeDistance={40} />
      </Terrain>
      {extra}
    </>
  )
  const view = await mountTerrain(scene(null), SMALL)
  const alone = await view.settle()
  expect(alone.share(isGreen, LEFT)).toBe(0)
  expect(alone.share(isGreen, RIGHT)).toBeGreaterThan(0.01)

  const drei = (
    <mesh position={mirror.position} geometry={mirror.geometry}>
      <MeshReflectorMaterial mirror={1} resolution={64} mixStrength={2} />
    </mesh>
  )
  for (const extra of [drei, <primitive object={mirror} />]) {
    await view.update(scene(extra))
    await view.settle()
    const mirrored = view.draw()
    expect(mirrored.share(isGreen, LEFT)).toBeGreaterThan(0.003)
    expect(mirrored.difference(alone, RIGHT, 8)).toBeLessThan(0.01)
  }
})

test('detail follows the field of view and the size of the canvas, or of a headset’s eye', async () => {
  const scene = (
    <Terrain {...BLUE_FLOOR} size={120} viewDistance={100}>
      <Wind strength={0} />
      <GrassLayer {...LAWN} density={10} width={0.03} fadeDistance={80} />
    </Terrain>
  )
  const view = await mountTerrain(scene, { size: [128, 72], eye: [0.13, 2, 4.37], target: [0.13, 0, 0.37] })
  const close = bladeWidth(await view.settle())
  // Ten times as far, through a lens ten times as long.
  view.camera.zoom = 10
  view.camera.updateProjectionMatrix()
  view.look([0.13, 20, 40.37], [0.13, 0, 0.37])
  const zoomed = await view.settle()
  expect(zoomed.share(isRed)).toBeGreaterThan(0.03)
  expect(bladeWidth(zoomed)).toBeLessThan(1.3 * close)

  view.camera.zoom = 1
  view.camera.updateProjectionMatrix()
  await view.terrain.settled()
  const { plants } = view.terrain.stats()
  view.state.setDpr(8)
  await view.terrain.settled()
  const large = view.terrain.stats().plants
  expect(large).toBeGreaterThan(1.4 * plants)

  view.state.setDpr(1)
  const { xr } = view.state.gl
  xr.getCamera().cameras.push(Object.assign(new PerspectiveCamera(), { viewport: new Vector4(0, 0, 500, 8 * 72) }))
  for (const isPresenting of [false, true, false]) {
    xr.isPresenting = isPresenting
    await view.terrain.settled()
    expect(view.terrain.stats().plants).toBe(isPresenting ? large : plants)
  }
})
