import { CascadedShadows, Foliage, GrassLayer, Terrain, TerrainLayer, Wind } from 'sward'
import * as THREE from 'three'
import { CSM } from 'three/examples/jsm/csm/CSM.js'
import { expect, onTestFinished, test } from 'vitest'
import { BLUE_FLOOR, fromAbove, post, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { brightnessOf, isBlue, isGreen, isMagenta, isRed, not } from '../support/Picture'
import { garden, GREEN_POST, LAWN, pictureOf, SMALL } from './garden'

const FLAT_POST = post(1.5, 0.7, 'lime')
const ABOVE = { ...fromAbove(6), size: [64, 64] }
const KINDS = { grass: isRed, plant: isGreen, ground: isBlue }
const brightnesses = (picture, window?) => Object.values(KINDS).map((kind) => picture.brightness(kind, window))

/** The three kinds of material that Sward makes. */
const bed = (children?, posts = [[0, 0]]) => (
  <Terrain height={0} size={16} workers={0}>
    <Wind time={1} />
    <TerrainLayer color="blue" />
    <TerrainLayer
      areas={[
        {
          path: [
            [-2, -8],
            [-2, 8],
          ],
          width: 2,
        },
      ]}
    >
      <GrassLayer {...LAWN} density={120} height={0.3} />
    </TerrainLayer>
    <Foliage name="post" model={FLAT_POST} {...standingAt(...posts)} threshold={1} castShadow={false} />
    {children}
  </Terrain>
)

function placed(light, ...position) {
  light.position.set(...position)
  light.shadow?.mapSize.set(128, 128)
  if (light.shadow) light.shadow.normalBias = 0.1
  return light
}

function roof(y, ...size) {
  const mesh = new THREE.Mesh(
    new THREE.BoxGeometry(...size),
    new THREE.MeshBasicMaterial({ colorWrite: false, depthWrite: false }),
  )
  mesh.position.y = y
  mesh.castShadow = true
  return mesh
}

test('every kind of light reaches the grass, the plants and the ground, and several add up', async () => {
  const panel = placed(new THREE.RectAreaLight('white', 1, 4, 4), 0, 4, 0)
  panel.rotation.x = -Math.PI / 2
  const { RectAreaLightUniformsLib } = await import('three/examples/jsm/lights/RectAreaLightUniformsLib.js')
  RectAreaLightUniformsLib.init()
  const lights = [
    new THREE.AmbientLight('white', 0.5),
    new THREE.HemisphereLight('white', 'black', 0.5),
    placed(new THREE.DirectionalLight('white', 0.5), 1, 5, 0),
    placed(new THREE.PointLight('white', 10), 0, 4, 0),
    placed(new THREE.SpotLight('white', 10, 0, 1.2), 0, 4, 0),
    panel,
  ]
  const view = await mountTerrain(bed(), { ...ABOVE, lights: null })
  view.state.scene.add(...lights)
  const together = brightnesses(await view.settle())
  const strengths = lights.map(({ intensity }) => intensity)
  for (const lit of lights) {
    lights.forEach((light, index) => (light.intensity = light === lit ? strengths[index] : 0))
    brightnesses(view.draw()).forEach((brightness, kind) => {
      const label = `${lit.type} on ${Object.keys(KINDS)[kind]}`
      expect.soft(brightness, label).toBeGreaterThan(8)
      expect.soft(brightness, label).toBeLessThan(0.8 * together[kind])
    })
  }
  for (const light of lights) light.intensity = 0
  expect(view.draw().brightness(not(isMagenta))).toBe(0)
  expect(view.consoleErrors).toEqual([])
})

const gridModules = import.meta.glob('/node_modules/three/examples/jsm/lighting/LightProbeGridWebGL.js')

test('a light probe alone lights all three', async () => {
  const view = await mountTerrain(bed(), { ...ABOVE, lights: null })
  let probe
  if (Number(THREE.REVISION) < 188) {
    probe = new THREE.LightProbe()
    probe.sh.coefficients[0].setScalar(2)
  } else {
    probe = new (await Object.values(gridModules)[0]()).LightProbeGridWebGL(20, 20, 20, 2, 2, 2)
    const sky = Object.assign(new THREE.Scene(), { background: new THREE.Color('gray') })
    probe.bake(view.state.gl, sky, { cubemapSize: 4 })
  }
  view.state.scene.add(probe)
  for (const brightness of brightnesses(await view.settle())) expect(brightness).toBeGreaterThan(8)
  expect(view.consoleErrors).toEqual([])
})

const sunModules = import.meta.glob('/node_modules/three/examples/jsm/lights/SunLight.js')
const createSunLight = async () => new (await Object.values(sunModules)[0]()).SunLight('white', 3)

test.for([
  ['a point light', () => new THREE.PointLight('white', 70), 'percentage'],
  ['a spot light', () => new THREE.SpotLight('white', 70, 0, 1), 'basic'],
  ['a variance map', () => new THREE.DirectionalLight('white', 3), 'variance'],
  ...(Number(THREE.REVISION) < 186 ? [] : [['a SunLight', createSunLight, 'percentage']]),
])('the shadow of %s falls on all three', async ([, create, shadows]) => {
  const view = await mountTerrain(bed(), { ...ABOVE, shadows, lights: <ambientLight intensity={0.4} /> })
  const light = placed(await create(), 0.1, 5, 0.1)
  light.castShadow = true
  light.shadow.camera.far = 20
  view.state.scene.add(light)
  const open = brightnesses(await view.settle())
  view.state.scene.add(roof(3.5, 9, 0.1, 9))
  brightnesses(view.draw()).forEach((brightness, kind) => expect(brightness).toBeLessThan(0.65 * open[kind]))
  expect(view.consoleErrors).toEqual([])
})

test('a plant just out of view casts its shadow in', async () => {
  const lights = <directionalLight position={[20, 10, 0]} intensity={3} castShadow />
  const floor = new THREE.MeshLambertMaterial({ color: 'blue' })
  const view = await mountTerrain(
    <Terrain height={0} size={32} material={floor} tintSurface={false}>
      <Foliage name="post" model={GREEN_POST} {...standingAt([4.5, 0])} castShadow />
      <TerrainLayer areas={[{ center: [3.9, 2], radius: 0.7, feather: 0 }]}>
        <GrassLayer {...LAWN} density={300} height={1.2} castShadow />
      </TerrainLayer>
    </Terrain>,
    { ...ABOVE, shadows: 'percentage', lights },
  )
  const picture = await view.settle()
  const at = (x, z) => brightnessOf(picture.at(...view.project([x, 0, z])))
  expect(picture.share(isGreen)).toBe(0)
  expect(at(2, 0)).toBeLessThan(0.3 * at(-2, 0))
  expect(picture.share(not(isBlue), { top: 0.75, left: 0.85 })).toBeGreaterThan(0.1)
  expect(picture.share(not(isBlue), { bottom: 0.25 })).toBe(0)
})

test('exponential fog thickens with distance on all that is drawn', async () => {
  const view = await mountTerrain(bed(), ABOVE)
  view.state.scene.fog = new THREE.FogExp2('black', 0)
  const clear = brightnesses(await view.settle())
  view.state.scene.fog.density = 0.14
  const distances = [5.85, 5.3, 6]
  brightnesses(view.draw()).forEach((brightness, kind) =>
    expect(brightness / clear[kind]).toBeCloseTo(Math.exp(-((0.14 * distances[kind]) ** 2)), 1),
  )
})

test('grass is tone-mapped and encoded as three does it to a basic material', async () => {
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR} size={16}>
      <Wind time={1} />
      <GrassLayer {...LAWN} color="#796" tipColor="#9a5" />
    </Terrain>,
    ABOVE,
  )
  const { gl, scene, camera } = view.state
  await view.settle()
  const linear = new THREE.WebGLRenderTarget(64, 64, { type: THREE.HalfFloatType })
  gl.setRenderTarget(linear)
  gl.render(scene, camera)
  gl.setRenderTarget(null)
  const copy = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), new THREE.MeshBasicMaterial({ map: linear.texture }))
  const plain = view.draw()
  for (const settings of [
    { toneMapping: THREE.ACESFilmicToneMapping, toneMappingExposure: 2 },
    { toneMapping: THREE.AgXToneMapping, toneMappingExposure: 0.5 },
    { toneMapping: THREE.NoToneMapping, outputColorSpace: THREE.LinearSRGBColorSpace },
  ]) {
    Object.assign(gl, settings)
    const picture = view.draw()
    gl.render(copy, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1))
    expect(picture.difference(plain, undefined, 12)).toBeGreaterThan(0.1)
    expect(picture.difference(pictureOf(view), undefined, 12)).toBeLessThan(0.01)
  }
})

test("the renderer's clipping planes cut the grass and the plants", async () => {
  const view = await mountTerrain(garden(), SMALL)
  const whole = await view.settle()
  view.state.gl.clippingPlanes = [new THREE.Plane(new THREE.Vector3(-1, 0, 0), 0.13)]
  const cut = view.draw()
  expect(whole.share(isGreen, { left: 0.52 })).toBeGreaterThan(0.01)
  expect(cut.share(isMagenta, { left: 0.52 })).toBe(1)
  expect(cut.difference(whole, { right: 0.48 })).toBe(0)
})

test("under three's CSM the terrain is lit as by one light, and shadowed in every cascade", async () => {
  const { lights_fragment_begin, lights_pars_begin } = THREE.ShaderChunk
  onTestFinished(() => void Object.assign(THREE.ShaderChunk, { lights_fragment_begin, lights_pars_begin }))
  const posts = [
    [0.5, 0],
    [0.5, -5],
  ]
  const options = { size: [96, 96], eye: [0.13, 3, 4.37], target: [0, 0, -1], shadows: 'percentage' }
  const view = await mountTerrain(bed(null, posts), { ...options, lights: <ambientLight intensity={0.3} /> })
  const { scene, camera } = view.state
  const sun = placed(new THREE.DirectionalLight('white', 2), 0.1, 1, 0.1)
  scene.add(sun)
  const byOne = await view.settle()
  scene.remove(sun)

  const lightDirection = sun.position.clone().negate().normalize()
  const csm = new CSM({
    camera,
    parent: scene,
    cascades: 2,
    maxFar: 14,
    mode: 'uniform',
    lightDirection,
    lightIntensity: 2,
    shadowMapSize: 256,
  })
  csm.update()
  await view.update(bed(<CascadedShadows csm={csm} />, posts))
  const open = await view.settle()
  expect(open.difference(byOne, undefined, 6)).toBeLessThan(0.01)

  const cover = roof(5, 30, 0.1, 30)
  scene.add(cover)
  const covered = view.draw()
  const row = view.project([0, 0, -3])[1] / 96
  for (const window of [{ top: row + 0.05 }, { bottom: row - 0.03 }])
    brightnesses(covered, window).forEach((brightness, kind) =>
      expect(brightness).toBeLessThan(0.6 * brightnesses(open, window)[kind]),
    )

  // As apps commonly set up their whole scene.
  scene.remove(cover)
  scene.traverse(({ material }) => material && (csm.setupMaterial(material), (material.needsUpdate = true)))
  expect(view.draw().difference(open, undefined, 12)).toBeLessThan(0.01)
  expect(view.consoleErrors).toEqual([])
})

test('CascadedShadows refuses what is no CSM', async () => {
  const view = await mountTerrain(bed(<CascadedShadows csm={{ current: null }} />), ABOVE)
  expect((await view.failure()).message).toMatch(/CascadedShadows.*not a ref/)
})
