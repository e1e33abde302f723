import { EffectComposer, ToneMapping } from '@react-three/postprocessing'
import { ToneMappingMode } from 'postprocessing'
import { createRef } from 'react'
import { CascadedShadows, CloudShadows, Daylight, GrassLayer, Terrain, Wind } from 'sward'
import { TerrainControls } from 'sward/editor'
import { ACESFilmicToneMapping, LinearToneMapping, PerspectiveCamera, ShaderChunk } from 'three'
import { CSM } from 'three/examples/jsm/csm/CSM.js'
import { expect, onTestFinished, test, vi } from 'vitest'
import { enter, press, shownIn, told, WAIT } from '../editor/panel'
import { mountTerrain } from '../support/mountTerrain'
import { brightnessOf, isMagenta, isRed } from '../support/Picture'

const options = (more = {}) => ({
  size: [64, 48],
  lights: null,
  camera: new PerspectiveCamera(50, 4 / 3, 0.5, 6000),
  ...more,
})
const LOWER = { top: 0.7 }

const ball = (position, radius, material) => (
  <mesh position={position}>
    <sphereGeometry args={[radius]} />
    <meshStandardMaterial {...material} />
  </mesh>
)

test('a ridge 2 km off shades ground, grass and meshes until the sun clears it, with nothing rebuilt', async () => {
  const ref = createRef()
  const ridge = (x) => 900 * Math.exp(-(((x - 2000) / 300) ** 2))
  const scene = (height, lighting) => (
    <Terrain height={height} workers={0} quality={0.25}>
      <Daylight ref={ref} hour={7} cloudiness={0} shadows={false} />
      <Wind time={0} />
      <GrassLayer color="#c00000" lighting={lighting} fadeDistance={12} population={left} />
      {ball([1, 2.7, -6], 0.8, { color: '#888' })}
    </Terrain>
  )
  const left = (x) => Number(x < -0.5)
  const view = await mountTerrain(scene(0), options())
  const parts = (picture) => [
    picture.brightness(isRed, { ...LOWER, right: 0.3 }),
    picture.brightness(undefined, { ...LOWER, left: 0.7 }),
    brightnessOf(picture.at(...view.project([1.5, 2.7, -5.5]))),
  ]
  const at = (hour) => ((ref.current.hour = hour), parts(view.draw()))
  await view.settle()
  const [early, late] = [at(7), at(10)]

  await view.update(scene(ridge))
  await view.settle()
  const work = () => [
    view.state.gl.info.programs.length,
    view.state.gl.info.memory.geometries,
    view.state.gl.info.memory.textures,
  ]
  const before = work()
  at(7).forEach((value, part) => expect(value / early[part], `part ${part}`).toBeLessThan(0.82))
  at(7).forEach((value) => expect(value).toBeGreaterThan(12))
  at(10).forEach((value, part) => expect(value / late[part], `part ${part}`).toBeCloseTo(1, 1))
  for (let hour = 0; hour < 24; hour += 3) at(hour)
  expect(work()).toEqual(before)

  ref.current.hour = 7
  await view.update(scene(ridge, 'baked'))
  const [shaded] = parts(await view.settle())
  await view.update(scene(0, 'baked'))
  expect(shaded / parts(await view.settle())[0]).toBeLessThan(0.82)
  expect(view.consoleErrors).toEqual([])
})

test('the land is shaded when a cloud is seen before the sun, and <CloudShadows> steers those clouds', async () => {
  const ref = createRef()
  const scene = (time, clouds) => (
    <Terrain height={0} workers={0}>
      <Daylight ref={ref} hour={11} cloudiness={0.5} shadows={false} />
      <Wind time={time} />
      {clouds && <CloudShadows {...clouds} />}
    </Terrain>
  )
  const view = await mountTerrain(scene(0), options({ size: [33, 33], camera: new PerspectiveCamera(20, 1, 0.5, 300) }))
  // At this exposure the sun's disc is white, and no cloud is.
  Object.assign(view.state.gl, { toneMapping: LinearToneMapping, toneMappingExposure: 0.25 })
  async function look(...settings) {
    await view.update(scene(...settings))
    view.look([0.1, 5, 0.3], [0.1, 0, 0.2])
    const ground = (await view.settle()).brightness()
    view.look([0.1, 5, 0.3], view.camera.position.clone().add(ref.current.sunDirection).toArray())
    return { ground, showsSun: view.draw().at(16, 16)[0] === 255 }
  }
  const clear = await look(0, { coverage: 0 })
  const looks = []
  for (let time = 0; time < 1400; time += 70) looks.push(await look(time))
  const lit = looks.filter(({ ground }) => ground > 0.99 * clear.ground)
  const shaded = looks.filter(({ ground }) => ground < 0.75 * clear.ground)
  expect(Math.min(lit.length, shaded.length)).toBeGreaterThan(2)
  expect(lit.filter(({ showsSun }) => !showsSun)).toEqual([])
  expect(shaded.filter(({ showsSun }) => showsSun)).toEqual([])

  const time = 70 * looks.indexOf(shaded[0])
  expect(await look(time, {})).toEqual(shaded[0])
  expect(await look(time, { coverage: 0 })).toEqual(clear)
  expect(await look(time, { strength: 0 })).toEqual({ ground: clear.ground, showsSun: false })
})

test('a metal mirrors the sky, a composer gives the same picture, and own fog and background are kept', async () => {
  const scene = (props, extra) => () => (
    <>
      <Daylight cloudiness={0} {...props} />
      {ball([0, 2, -4], 1, { metalness: 1, roughness: 0 })}
      {ball([1200, 0, -3000], 400, { color: '#333' })}
      {extra}
    </>
  )
  const view = await mountTerrain(scene(), options({ eye: [0, 2, 0], target: [0, 2, -4] }))
  view.state.gl.toneMapping = ACESFilmicToneMapping
  const direct = view.draw()
  const [top, bottom] = [2.5, 1.5].map((y) => direct.at(...view.project([0, y, -3.15])))
  expect(top[2]).toBeGreaterThan(Math.max(1.3 * top[0], 150))
  expect(bottom[2]).toBeLessThan(bottom[1])

  await view.update(scene({ sky: false }, <fog attach="fog" args={['red', 10, 100]} />))
  const own = view.draw()
  expect(own.at(...view.project([1200, 0, -3000]))).toEqual([255, 0, 0])
  expect(own.share(isMagenta)).toBeGreaterThan(0.6)

  const composer = (
    <EffectComposer multisampling={0}>
      <ToneMapping mode={ToneMappingMode.ACES_FILMIC} />
    </EffectComposer>
  )
  await view.update(scene({}, composer))
  await expect.poll(() => view.draw().difference(direct, {}, 12), WAIT).toBe(0)
  expect(view.state.gl.toneMapping).not.toBe(ACESFilmicToneMapping)
  expect(view.consoleErrors).toEqual([])
})

test("cascades take the sun's place, with its direction and colour", async () => {
  const chunks = { ...ShaderChunk }
  onTestFinished(() => void Object.assign(ShaderChunk, chunks))
  const scene = (csm) => (
    <Terrain height={0} size={30} workers={0}>
      <Daylight hour={7} cloudiness={0} />
      <CascadedShadows csm={csm} />
    </Terrain>
  )
  const view = await mountTerrain(scene(null), options())
  const own = await view.settle()
  const csm = new CSM({ camera: view.camera, parent: view.state.scene, cascades: 2, maxFar: 40, shadowMapSize: 64 })
  for (const light of csm.lights) light.shadow.normalBias = 1
  await view.update(scene(csm))
  await view.settle()
  csm.update()
  expect((await view.settle()).difference(own, LOWER, 3)).toBe(0)
  expect(view.consoleErrors).toEqual([])
})

test("the editor's rows change a <Daylight> outside the terrain, until its own prop changes", async () => {
  const ref = createRef()
  const scene = (hour) => (terrain) => (
    <>
      <Daylight ref={ref} hour={hour} latitude={30} />
      <Terrain ref={terrain} height={0} size={4} drawGround={false} workers={0}>
        <TerrainControls storageKey={null} />
      </Terrain>
    </>
  )
  const view = await mountTerrain(scene(9), options())
  const light = () => [ref.current.hour, ref.current.haze]
  await enter('daylight.hour', 17)
  await enter('daylight.haze', 0.6)
  await expect.poll(light, WAIT).toEqual([17, 0.6])
  await enter('daylight.hour', 30)
  await told(/hour is 30/)

  const copy = vi.spyOn(navigator.clipboard, 'writeText').mockResolvedValue()
  onTestFinished(() => copy.mockRestore())
  await press('copy JSX')
  expect(copy.mock.lastCall[0]).toContain('<Daylight hour={17} latitude={30} haze={0.6} />')

  await view.update(scene(12))
  await told(/New props took over: hour of daylight/)
  await expect.poll(() => [...light(), shownIn('daylight.hour')], WAIT).toEqual([12, 0.6, '12'])
})
