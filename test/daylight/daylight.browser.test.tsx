import { createRef } from 'react'
import { Daylight } from 'sward'
import { PerspectiveCamera, ShaderChunk } from 'three'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { brightnessOf, isMagenta } from '../support/Picture'

const meshes = (
  <>
    <mesh rotation-x={-Math.PI / 2} receiveShadow>
      <planeGeometry args={[1e5, 1e5, 8, 8]} />
      <meshLambertMaterial color="#666" />
    </mesh>
    <mesh position={[0, 1, -6]} castShadow>
      <boxGeometry args={[2, 2, 2]} />
      <meshLambertMaterial color="#666" />
    </mesh>
  </>
)

test("with no terrain, it lights, shades and hazes the user's meshes, and leaves all as it was", async () => {
  const ref = createRef()
  const camera = new PerspectiveCamera(60, 1.5, 0.1, 1000)
  const scene = (props) => () => (
    <>
      {props && <Daylight ref={ref} cloudiness={0} {...props} />}
      {meshes}
    </>
  )
  const view = await mountTerrain(scene(null), {
    size: [96, 64],
    lights: null,
    camera,
    eye: [0.1, 3, 4],
    target: [0.1, 3, -9],
  })
  const { gl, scene: root } = view.state
  const state = () => [
    root.fog,
    root.children.length,
    gl.shadowMap.enabled,
    gl.renderBufferDirect,
    camera.far,
    { ...ShaderChunk },
  ]
  const plain = view.draw()
  const before = [...state(), gl.info.memory.textures]

  await view.update(scene({ hour: 8 }))
  const morning = view.draw()
  expect([morning.share(isMagenta), camera.far]).toEqual([0, 10_000])
  const [shade, sun] = [-2, 2].map((x) => morning.at(...view.project([x, 0, -6.3])))
  expect(brightnessOf(shade)).toBeLessThan(0.8 * brightnessOf(sun))
  expect(brightnessOf(shade)).toBeGreaterThan(40)
  expect(shade[2] / shade[0]).toBeGreaterThan(1.2 * (sun[2] / sun[0]))

  // From high up, the plane's far edge lies well below the horizon, and no row of pixels may give it away.
  view.look([0.1, 1500, 4], [0.1, 1500, -9])
  const high = view.draw()
  const column = Array.from({ length: 36 }, (_, row) => brightnessOf(high.at(48, 28 + row)))
  expect(Math.max(...column.slice(1).map((value, row) => Math.abs(value - column[row])))).toBeLessThan(18)
  expect(column[5] - column.at(-1)).toBeGreaterThan(50)
  view.look([0.1, 3, 4], [0.1, 3, -9])

  const programs = gl.info.programs.length
  const [noon, night] = [12, 48].map((hour) => ((ref.current.hour = hour), view.draw()))
  expect([ref.current.hour, ref.current.sunDirection.y < 0, gl.info.programs.length]).toEqual([0, true, programs])
  expect(night.brightness()).toBeLessThan(0.5 * noon.brightness())
  expect(night.brightness()).toBeGreaterThan(25)
  await view.update(scene({ hour: 8, haze: 0.31 }))
  expect(ref.current.hour).toBe(0)
  expect(() => (ref.current.hour = NaN)).toThrow(/hour is NaN/)
  expect(() => (ref.current.haze = 2)).toThrow(/haze is 2: use a number from 0 to 1/)

  await view.update(scene(null))
  expect(view.draw().difference(plain)).toBe(0)
  expect([...state(), gl.info.memory.textures]).toEqual(before)
  await view.update(scene({ hour: 8 }))
  expect(view.draw().difference(morning)).toBe(0)
  expect(view.consoleErrors).toEqual([])
})

test.for([
  [<Daylight hour={25} />, /<Daylight> hour is 25: use a number from 0 to 24/],
  [<Daylight hour="9" />, /<Daylight> hour is "9"/],
  [<Daylight clouds={1} />, /clouds.*not a known field/],
  [[<Daylight key={1} />, <Daylight key={2} />], /2 <Daylight> components. Keep one/],
])('a mistake gets a clear error (%#)', async ([content, message]) => {
  const view = await mountTerrain(() => content, { size: [8, 8] })
  expect((await view.failure()).message).toMatch(message)
})
