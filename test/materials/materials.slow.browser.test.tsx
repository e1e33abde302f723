import { Environment } from '@react-three/drei'
import { GrassLayer, Terrain, TerrainLayer } from 'sward'
import {
  DataTexture,
  EquirectangularReflectionMapping,
  LinearFilter,
  OrthographicCamera,
  SRGBColorSpace,
  Vector3,
} from 'three'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/core/hash'
import { encodePng } from '../support/encodePng'
import { mountTerrain } from '../support/mountTerrain'
import { brightnessOf, isBlue, isGreen, isRed } from '../support/Picture'

const SIDE = 128

function textureOf(side, texelAt, options = {}) {
  const data = new Uint8Array(side * side * 4)
  for (let at = 0; at < side * side; at++) data.set([...texelAt(at % side, Math.floor(at / side)), 255], at * 4)
  return Object.assign(new DataTexture(data, side, side), { needsUpdate: true }, options)
}
const plain = (color, side = 1, options = {}) => textureOf(side, () => color, options)
const random = createRandom(1)
const noise = textureOf(16, () => Array(3).fill(40 + 200 * random()), { magFilter: LinearFilter })

/** Mounts a terrain under an orthographic camera. `show` draws other content, `width` metres across, from above. */
async function openView(content, options = {}) {
  const camera = Object.assign(new OrthographicCamera(-1, 1, 1, -1, 0.1, 2000), { manual: true })
  const view = await mountTerrain(content, { size: [SIDE, SIDE], camera, ...options })
  async function show(next, width, eye = [0, 20, 0.001], target = [0, 0, 0]) {
    Object.assign(camera, { left: -width / 2, right: width / 2, top: width / 2, bottom: -width / 2 })
    camera.updateProjectionMatrix()
    view.look(eye, target)
    await view.update(next)
    return view.settle()
  }
  return { view, show }
}

/** The correlation between a picture and itself, shifted by this many pixels. */
function correlation(picture, right, down) {
  const pairs = picture
    .pixels({ right: 1 - right / SIDE, bottom: 1 - down / SIDE })
    .map(({ x, y, color }) => [brightnessOf(color), brightnessOf(picture.at(x + right, y + down))])
  const mean = (value) => pairs.reduce((sum, pair) => sum + value(pair), 0) / pairs.length
  const [meanA, meanB] = [mean(([a]) => a), mean(([, b]) => b)]
  const spread = Math.sqrt(mean(([a]) => (a - meanA) ** 2) * mean(([, b]) => (b - meanB) ** 2))
  return mean(([a, b]) => (a - meanA) * (b - meanB)) / spread
}
const repeatAt = (picture, pixels) => Math.max(correlation(picture, pixels, 0), correlation(picture, 0, pixels))

const flat = (...layers) => <Terrain height={0} layers={layers} />

test('maps do not repeat or stretch, lie exactly when regular, and blend by height', async () => {
  const { view, show } = await openView(flat({ map: noise }))
  expect(repeatAt(await show(flat({ map: noise, mapSize: 2, tiling: 'regular' }), 16), 16)).toBeGreaterThan(0.95)
  expect(repeatAt(await show(flat({ map: noise, mapSize: 2 }), 16), 16)).toBeLessThan(0.2)

  // The image's first row is its top, which lies toward −Z. Far from the origin it is still in step.
  const samples = [255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 255]
  const photo = URL.createObjectURL(new Blob([encodePng({ width: 2, height: 2, colourType: 2, samples })]))
  for (const at of [0, 7000]) {
    const picture = await show(
      flat({ map: photo, mapSize: 7, tiling: 'regular' }),
      7,
      [at, 20, at + 0.001],
      [at, 0, at],
    )
    expect([isRed(picture.at(32, 32)), isGreen(picture.at(96, 32)), isBlue(picture.at(64, 96))]).toEqual([
      true,
      true,
      true,
    ])
  }

  // Blue fills the low stripes of the red first, where it covers half.
  const stripes = textureOf(8, (x) => Array(3).fill(x < 4 ? 0 : 255))
  const half = {
    src: { data: [0.5, 0.5, 0.5, 0.5], width: 2, height: 2 },
    bounds: { minX: -50, minZ: -50, maxX: 50, maxZ: 50 },
  }
  const blended = await show(
    flat({ color: 'red', displacementMap: stripes, tiling: 'regular' }, { color: 'blue', mask: half }),
    4,
  )
  expect(blended.share(isBlue, { left: 0.05, right: 0.45 })).toBeGreaterThan(0.95)
  expect(blended.share(isRed, { left: 0.55, right: 0.95 })).toBeGreaterThan(0.95)

  // On a cliff of 76°, a map that is laid from above is four times as long as it is wide.
  for (const heading of [0, Math.PI / 4, 2]) {
    const normal = new Vector3(4 * Math.sin(heading), 1, 4 * Math.cos(heading))
    const height = (x, z) => -normal.x * x - normal.z * z
    const stretchOf = async (tiling) => {
      const cliff = <Terrain height={height} size={24} layers={[{ map: noise, tiling }]} />
      const picture = await show(cliff, 6, normal.clone().setLength(20).toArray())
      return Math.sqrt((1 - correlation(picture, 1, 0)) / (1 - correlation(picture, 0, 1)))
    }
    expect(Math.abs(Math.log(await stretchOf('random')))).toBeLessThan(Math.log(1.25))
    if (heading === 0) expect(await stretchOf('regular')).toBeGreaterThan(2.5)
  }
  expect(view.consoleErrors).toEqual([])
})

test('each map has its effect, in its own colour space, and follows changes', async () => {
  const { show } = await openView(flat({ map: noise }))
  const brightness = async (layer) => (await show(flat({ color: 'grey', ...layer }), 1)).brightness()
  const white = plain([255, 255, 255])
  const base = await brightness({ map: white })
  const grey = await brightness({ color: 'white', map: plain([128, 128, 128], 1, { colorSpace: SRGBColorSpace }) })
  expect(Math.abs(grey - base)).toBeLessThan(1.5)
  // The sun is toward +X and +Z, which is the right and the bottom of an image.
  const [toward, away] = [plain([190, 86, 230]), plain([66, 170, 230])]
  expect(await brightness({ normalMap: toward })).toBeGreaterThan(base)
  expect(await brightness({ normalMap: away })).toBeLessThan(0.85 * base)
  const level = plain([128, 128, 255], 1, { colorSpace: SRGBColorSpace })
  expect(Math.abs((await brightness({ normalMap: level })) - base)).toBeLessThan(1.5)
  expect(await brightness({ aoMap: plain([0, 255, 255]) })).toBeLessThan(0.9 * base)
  const facingHighlight = plain([166, 103, 247])
  const matte = await brightness({ normalMap: facingHighlight })
  expect(await brightness({ normalMap: facingHighlight, roughnessMap: plain([255, 80, 255]) })).toBeGreaterThan(
    1.3 * matte,
  )

  await brightness({ map: white })
  white.image.data.fill(0, 0, 3)
  white.needsUpdate = true
  expect(await brightness({ map: white })).toBeLessThan(5)
})

test('presets and far grass do not repeat, and color becomes the average of a preset', async () => {
  const { show } = await openView(flat({ preset: 'rock' }))
  // These widths put the repeats of the rock's three scales 32 pixels apart.
  for (const width of [16, 128, 1024])
    expect(repeatAt(await show(flat({ preset: 'rock', mapSize: 4 }), width), 32)).toBeLessThan(0.3)
  const tinted = await show(flat({ preset: 'rock', color: '#a03010' }), 16)
  expect(tinted.share(isRed)).toBeGreaterThan(0.99)
  const meadow = (
    <Terrain height={0}>
      <GrassLayer />
    </Terrain>
  )
  expect(repeatAt(await show(meadow, 1024, [0, 300, 0.001]), 32)).toBeLessThan(0.4)
})

test('all 64 layers draw their maps under shadows and an environment, also after a lost context', async () => {
  const hueOf = (index) =>
    [
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 255],
    ][index % 3]
  const centerOf = (index) => [2 * (index % 8) - 7, 2 * Math.floor(index / 8) - 7]
  const normalMap = plain([128, 128, 255])
  const layers = Array.from({ length: 63 }, (_, index) => (
    <TerrainLayer
      key={index}
      map={plain(hueOf(index), index === 5 ? 600 : 1)}
      normalMap={normalMap}
      areas={[{ center: centerOf(index), radius: 0.8 }]}
    />
  ))
  const terrain = (
    <Terrain height={0} size={16}>
      <TerrainLayer preset="sand" />
      {layers}
    </Terrain>
  )
  const sky = plain([90, 90, 90], 64, { mapping: EquirectangularReflectionMapping })
  const lights = (
    <>
      <Environment map={sky} />
      {[-1, 1].map((side) => (
        <directionalLight key={side} position={[side, 5, 2]} castShadow shadow-mapSize={[32, 32]} />
      ))}
    </>
  )
  const { view, show } = await openView(terrain, { size: [48, 48], lights, shadows: 'percentage', ownContext: true })
  const wrongLayers = (picture) =>
    layers.flatMap((_, index) => {
      const [x, z] = centerOf(index)
      return [isRed, isGreen, isBlue][index % 3](picture.at(...view.project([x, 0, z]))) ? [] : index
    })
  expect(wrongLayers(await show(terrain, 16))).toEqual([])

  const { gl } = view.state
  const context = gl.getContext()
  const samplersOf = ({ program }) =>
    Array.from({ length: context.getProgramParameter(program, context.ACTIVE_UNIFORMS) }, (_, index) =>
      context.getActiveUniform(program, index),
    )
      .filter(({ type }) => ['2D', '2D_ARRAY', '2D_SHADOW', 'CUBE'].some((kind) => type === context[`SAMPLER_${kind}`]))
      .reduce((sum, { size }) => sum + size, 0)
  const units = Math.max(...gl.info.programs.map(samplersOf))
  expect(units).toBeGreaterThanOrEqual(8)
  expect(units).toBeLessThanOrEqual(10)

  const heard = (type) =>
    new Promise((resolve) => gl.domElement.addEventListener(type, () => setTimeout(resolve), { once: true }))
  gl.forceContextLoss()
  await heard('webglcontextlost')
  gl.forceContextRestore()
  await heard('webglcontextrestored')
  expect(wrongLayers(await view.settle())).toEqual([])
  expect(view.consoleErrors).toEqual([])
})
