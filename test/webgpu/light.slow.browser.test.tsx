import { createRef } from 'react'
import { Daylight as WebGLDaylight } from 'sward'
import { CascadedShadows, Daylight, Terrain } from 'sward/webgpu'
import { DirectionalLight, Fog, PerspectiveCamera, Vector3 } from 'three'
import { CSM } from 'three/examples/jsm/csm/CSM.js'
import { CSMShadowNode } from 'three/examples/jsm/csm/CSMShadowNode.js'
import { RectAreaLightTexturesLib } from 'three/examples/jsm/lights/RectAreaLightTexturesLib.js'
import { RectAreaLightNode } from 'three/webgpu'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { brightnessOf, isMagenta } from '../support/Picture'

const box = (
  <mesh position={[0, 1, -6]} castShadow>
    <boxGeometry args={[2, 2, 2]} />
    <meshLambertMaterial color="#666" />
  </mesh>
)
const options = (renderer = 'webgpu') => ({
  renderer,
  size: [96, 64],
  lights: null,
  camera: new PerspectiveCamera(60, 1.5, 0.1, 100),
  eye: [0.1, 3, 4],
  target: [0.1, 3, -9],
})
const besideBox = (view, picture) => [-2, 2].map((x) => brightnessOf(picture.at(...view.project([x, 0, -6.3]))))

test("Daylight lights the user's meshes, changes the hour with no new shader, and leaves all as it was", async () => {
  const ref = createRef()
  const content = (props) => () => (
    <>
      {props && <Daylight ref={ref} cloudiness={0} {...props} />}
      {box}
      <mesh rotation-x={-Math.PI / 2} receiveShadow>
        <planeGeometry args={[1e4, 1e4, 8, 8]} />
        <meshLambertMaterial color="#666" />
      </mesh>
    </>
  )
  const view = await mountTerrain(content(null), options())
  const { gl, scene } = view.state
  const state = () => [scene.fog, scene.fogNode ?? null, scene.children.length, gl.shadowMap.enabled]
  const plain = view.draw()
  const before = [...state(), gl.info.memory.textures]

  await view.update(content({ hour: 8 }))
  const morning = view.draw()
  const [west, east] = besideBox(view, morning)
  expect(morning.share(isMagenta)).toBe(0)
  expect(west).toBeLessThan(0.85 * east)

  let builds = 0
  gl.debug.onNodeBuilderCreated = () => builds++
  ref.current.hour = 16
  const [laterWest, laterEast] = besideBox(view, view.draw())
  expect(laterEast).toBeLessThan(0.85 * laterWest)
  // The far ground is all haze, which must follow the hour though the mesh has not changed.
  ref.current.hour = 0
  expect(brightnessOf(view.draw().at(10, 32))).toBeLessThan(0.5 * brightnessOf(morning.at(10, 32)))
  expect(builds).toBe(0)

  scene.fog = new Fog('magenta', 1, 2)
  expect(view.draw().share(isMagenta, { top: 0.6 })).toBe(1)
  scene.fog = null

  await view.update(content(null))
  expect(view.draw().difference(plain)).toBe(0)
  expect([...state(), gl.info.memory.textures]).toEqual(before)
  await view.finish()
  expect(view.consoleErrors).toEqual([])
})

test.each([
  ['webgl', Daylight, "import from 'sward' in place of 'sward/webgpu'"],
  ['webgpu', WebGLDaylight, "import from 'sward/webgpu' in place of 'sward'"],
])("on %s, the other entry's Daylight names the right one", async (renderer, Wrong, remedy) => {
  const view = await mountTerrain(() => <Wrong />, { renderer })
  expect((await view.failure()).message).toContain(remedy)
})

test('a CSM and a CSMShadowNode each light the ground once, and a Daylight turns them', async () => {
  const content = (csm, hour) => (
    <Terrain height={0} workers={0}>
      {box}
      <CascadedShadows csm={csm} />
      {hour && <Daylight hour={hour} cloudiness={0} sky={false} />}
    </Terrain>
  )
  const view = await mountTerrain(content(null), { ...options(), shadows: 'percentage' })
  const { scene, camera } = view.state
  async function lightBy(csm, hour) {
    await view.update(content(csm, hour))
    await view.settle()
    if (!csm.isNode) csm.update()
    view.draw()
    return besideBox(view, view.draw())
  }

  const settings = { cascades: 2, maxFar: 40 }
  const lightDirection = new Vector3(-1, -1, 0).normalize()
  const csm = new CSM({ ...settings, camera, parent: scene, lightDirection, shadowMapSize: 256 })
  const [shade, lit] = await lightBy(csm)
  expect(shade).toBeLessThan(0.2 * lit)
  csm.remove()

  const sun = new DirectionalLight('white', csm.lightIntensity)
  sun.position.set(10, 10, 0)
  sun.castShadow = true
  const node = (sun.shadow.shadowNode = new CSMShadowNode(sun, settings))
  scene.add(sun)
  const [nodeShade, nodeLit] = await lightBy(node)
  expect(csm.lights.map(({ visible }) => visible)).toEqual([true, true])
  expect(nodeShade).toBeLessThan(0.2 * lit)
  expect(nodeLit).toBe(lit)

  const [west, east] = await lightBy(node, 16)
  expect(east).toBeLessThan(0.8 * west)
  await view.finish()
  expect(view.consoleErrors).toEqual([])
})

test('a rectangular light reaches the ground', async () => {
  RectAreaLightNode.setLTC(RectAreaLightTexturesLib.init())
  const lights = <rectAreaLight args={['red', 20, 4, 4]} position={[0, 3, -6]} rotation-x={-Math.PI / 2} />
  const view = await mountTerrain(<Terrain height={0} workers={0} />, { ...options(), lights })
  const [red, green] = (await view.settle()).at(...view.project([0, 0, -6]))
  expect([red > 100, green]).toEqual([true, 0])
})
