import { Bloom, EffectComposer, N8AO, SSAO } from '@react-three/postprocessing'
import { Foliage, GrassLayer, Terrain, Wind } from 'sward'
import * as THREE from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { BLUE_FLOOR, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isGreen, isMagenta, isRed } from '../support/Picture'
import { createRenderer, garden, LAWN, mountOn, SMALL } from './garden'

/** Blades, cards, and leaves with cut-outs lit both per pixel and per vertex, bent by a storm. */
const thicket = (props = {}) => (
  <Terrain {...BLUE_FLOOR} viewDistance={40} {...props}>
    <Wind time={1} strength={2} />
    <GrassLayer {...LAWN} density={10} />
    <GrassLayer name="cards" variant="cards" density={0.3} fadeDistance={12} />
    <Foliage type="fern" {...standingAt([-1, -4], [1.5, -5], [0, -22])} scale={2} fadeDistance={60} />
  </Terrain>
)

test('with logarithmic or reversed depth, things hide each other as before', async (context) => {
  const box = (
    <mesh position={[-1, 0.2, -4]}>
      <boxGeometry />
      <meshBasicMaterial color="yellow" />
    </mesh>
  )
  const draw = async (gl) =>
    (await mountOn(gl, (ref) => [garden({ ref, key: 1 }), <group key={2}>{box}</group>])).settle()
  const usual = await draw(createRenderer())
  expect(Math.min(usual.share(isRed), usual.share(isGreen))).toBeGreaterThan(0.01)
  expect((await draw(createRenderer({ logarithmicDepthBuffer: true }))).difference(usual)).toBeLessThan(0.02)
  const reversed = createRenderer({ reversedDepthBuffer: true })
  if (!reversed.capabilities.reversedDepthBuffer) context.skip('This browser has no EXT_clip_control.')
  expect((await draw(reversed)).difference(usual)).toBeLessThan(0.02)
})

test('with no float-linear filtering and no multi-draw, the picture is the same', async () => {
  const scene = thicket({ material: undefined })
  const usual = await (await mountOn(createRenderer(), scene)).settle()
  const { getExtension } = WebGL2RenderingContext.prototype
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, 'getExtension').mockImplementation(function (name) {
    return /texture_float_linear|multi_draw/.test(name) ? null : getExtension.call(this, name)
  })
  onTestFinished(() => spy.mockRestore())
  const phone = createRenderer()
  expect(phone.extensions.has('OES_texture_float_linear')).toBe(false)
  expect((await (await mountOn(phone, scene)).settle()).difference(usual)).toBe(0)
})

test('under overrideMaterial, plants keep their bent shapes and cut-outs, and write its output', async () => {
  const view = await mountTerrain(thicket({ drawGround: false }), SMALL)
  const { scene, camera } = view.state
  const usual = await view.settle()
  const isDrawn = (color) => `${color}` !== '255,0,255'
  const outline = (picture) => picture.where(isDrawn).map(({ x, y }) => y * 96 + x)
  const under = (material) => {
    scene.overrideMaterial = material
    const picture = view.draw()
    expect(outline(picture)).toEqual(outline(usual))
    return picture.where(isDrawn)
  }
  expect(outline(usual).length).toBeGreaterThan(300)

  expect(new Set(under(new THREE.MeshBasicMaterial({ color: '#408020' })).map(({ color }) => `${color}`))).toEqual(
    new Set(['64,128,32']),
  )
  const normals = under(new THREE.MeshNormalMaterial()).map(({ color }) => color.map((value) => value / 127.5 - 1))
  for (const normal of normals) expect(Math.hypot(...normal)).toBeCloseTo(1, 1)
  expect(normals.filter(([, y]) => y > 0.3).length).toBeGreaterThan(0.7 * normals.length)
  expect(new Set(normals.map(String)).size).toBeGreaterThan(50)

  const packed = under(new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBDepthPacking }))
  const heights = packed.map(({ x, y, color: [high, middle, low] }) => {
    const depth = (high + (middle + low / 255) / 256) / 256
    return new THREE.Vector3((x + 0.5) / 48 - 1, 1 - (y + 0.5) / 27, 2 * depth - 1).unproject(camera).y
  })
  expect(Math.min(...heights)).toBeGreaterThan(-0.3)
  expect(Math.max(...heights)).toBeLessThan(3)

  scene.overrideMaterial = null
  expect(view.draw().difference(usual)).toBe(0)
  expect(view.consoleErrors).toEqual([])
})

test('bloom and ambient occlusion meet no NaN, and darken no sky', async () => {
  let composer
  const scene = (effects, props) => (ref) => (
    <>
      {thicket({ ref, material: undefined })}
      <EffectComposer
        key={String(props?.enableNormalPass)}
        ref={(made) => void (composer = made ?? composer)}
        multisampling={4}
        {...props}
      >
        {effects}
      </EffectComposer>
    </>
  )
  const view = await mountTerrain(scene(<Bloom mipmapBlur levels={4} intensity={0.1} luminanceThreshold={0} />), SMALL)
  const bloomed = await view.settle()
  // One NaN would spread through the blur as a black block.
  const isBlack = (color) => Math.max(...color) === 0
  expect(bloomed.share(isBlack)).toBe(0)
  const { gl, camera } = view.state
  const target = new THREE.WebGLRenderTarget(96, 54, { type: THREE.HalfFloatType, samples: 4 })
  gl.setRenderTarget(target)
  gl.clear()
  gl.render(view.state.scene, camera)
  gl.setRenderTarget(null)
  const halves = new Uint16Array(96 * 54 * 4)
  gl.readRenderTargetPixels(target, 0, 0, 96, 54, halves)
  const values = Array.from(halves, (half) => THREE.DataUtils.fromHalfFloat(half))
  expect(values.filter((value) => !(value >= 0 && value < 100))).toEqual([])
  expect(values.filter((value) => value > 0).length).toBeGreaterThan(halves.length / 2)

  const plain = { multisampling: 0, enableNormalPass: true }
  const ssao = (intensity) => (
    <SSAO
      bias={0.02}
      intensity={intensity}
      luminanceInfluence={0}
      samples={9}
      rings={4}
      radius={0.2}
      worldDistanceThreshold={50}
      worldDistanceFalloff={5}
      worldProximityThreshold={1}
      worldProximityFalloff={1}
      resolutionScale={1}
    />
  )
  await view.update(scene(ssao(0), plain))
  const unoccluded = await view.settle()
  const sky = unoccluded.where(isMagenta)
  for (const effect of [ssao(10), <N8AO quality="performance" aoRadius={1} intensity={4} />]) {
    await view.update(scene(effect, plain))
    const occluded = await view.settle()
    expect(occluded.brightness(undefined, { top: 0.5 })).toBeLessThan(
      0.99 * unoccluded.brightness(undefined, { top: 0.5 }),
    )
    expect(sky.filter(({ x, y }) => !isMagenta(occluded.at(x, y))).length).toBeLessThan(0.02 * sky.length)
  }
  const bytes = new Uint8Array(96 * 54 * 4)
  const { renderTarget } = composer.passes.find(({ name }) => name === 'NormalPass')
  gl.readRenderTargetPixels(renderTarget, 0, 0, 96, 54, bytes)
  const lowerHalf = Array.from({ length: 96 * 27 }, (_, at) => [...bytes.subarray(4 * at, 4 * at + 3)])
  for (const color of lowerHalf) expect(Math.hypot(...color.map((value) => value / 127.5 - 1))).toBeCloseTo(1, 1)
  expect(new Set(lowerHalf.map(String)).size).toBeGreaterThan(50)
  expect(view.consoleErrors).toEqual([])
})
