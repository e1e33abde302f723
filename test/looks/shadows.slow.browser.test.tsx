import { createRef } from 'react'
import { Foliage, GrassLayer, StaticShadows, Terrain, TerrainLayer, Wind } from 'sward'
import { expect, onTestFinished, test, vi } from 'vitest'
import { SlicedBuilder } from '../../src/streaming/builders/SlicedBuilder'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isGreen, isRed } from '../support/Picture'
import { around, fromAbove, SQUARES, standingAt, still } from './scenes'

/** The sun is 27° up, in the east, so a shadow is twice as long as its caster is high. */
const lights = (
  <>
    <ambientLight intensity={0.5} />
    <directionalLight name="sun" position={[40, 20, 0]} intensity={3} />
  </>
)
const TILE = { positions: [-0.3, 0.2, 0.3, 0.3, 0.2, 0.3, 0, 0.2, -0.3], indices: [0, 1, 2] }
const strip = (z) => [
  {
    path: [
      [-20, z],
      [20, z],
    ],
    width: 4,
  },
]

/** Red grass in the north, green ground in the middle and blue plants in the south, around a ridge or a wall. */
function valley({ shadows = true, ridge = 0, wall = undefined, lighting = 'dynamic', workers = 0 }) {
  const data = Float32Array.from({ length: 33 * 33 }, (_, at) => (at % 33 === 16 ? ridge : 0))
  return (ref) => (
    <>
      {wall && (
        <mesh ref={wall} position-y={1.5}>
          <boxGeometry args={[0.2, 3, 30]} />
        </mesh>
      )}
      <Terrain ref={ref} heightmap={{ data, width: 33, height: 33, unit: 'metres' }} size={32} workers={workers}>
        <Wind strength={0} />
        <TerrainLayer color="#00c000" />
        <TerrainLayer areas={strip(-4)}>
          <GrassLayer color="#c00000" droop={2} density={60} lighting={lighting} />
        </TerrainLayer>
        <TerrainLayer areas={strip(4)}>
          <Foliage shape={TILE} tint="#0000c0" density={5} lighting={lighting} />
        </TerrainLayer>
        {shadows && <StaticShadows occluders={wall && [wall]} />}
      </Terrain>
    </>
  )
}

/** For grass, ground and plants: whether each is darkened 8.5 and 3.5 m to the west, and 3.5 m to the east. */
function shadeOf(view, picture, clear) {
  return [isRed, isGreen, isBlue].map((is, row) =>
    [-8.5, -3.5, 3.5].map((x) => {
      const window = around(view, [x, 0, 4 * row - 4], 0.03)
      return Number(picture.brightness(is, window) < 0.8 * clear.brightness(is, window))
    }),
  )
}
const all = (row) => [row, row, row]
const VIEW = { ...fromAbove(22), size: [128, 128], lights }

test.for(['dynamic', 'baked', 'unlit'])(
  'a hill shades %s grass and plants, and the ground to match',
  async (lighting) => {
    const view = await mountTerrain(valley({ ridge: 3, lighting, shadows: false }), VIEW)
    const clear = await view.settle()
    await view.update(valley({ ridge: 3, lighting }))
    expect(shadeOf(view, await view.settle(), clear)).toEqual(all([0, 1, 0]))
  },
)

test("an occluder's shadow is baked in workers, again when it or the sun moves, and only then", async () => {
  const onMainThread = vi.spyOn(SlicedBuilder.prototype, 'build')
  onTestFinished(() => onMainThread.mockRestore())
  const wall = createRef()
  const view = await mountTerrain(valley({ wall, workers: 1, shadows: false }), VIEW)
  const clear = await view.settle()
  const shade = async () => shadeOf(view, await view.settle(), clear)
  await view.update(valley({ wall, workers: 1 }))
  expect(await shade()).toEqual(all([0, 1, 0]))

  const sun = view.state.scene.getObjectByName('sun')
  const posted = vi.spyOn(Worker.prototype, 'postMessage')
  onTestFinished(() => posted.mockRestore())
  // As a sun does that follows the camera with its shadow map.
  for (const object of [sun, sun.target]) object.position.z += 7
  sun.position.y += 0.1
  await view.settle()
  expect(posted).not.toHaveBeenCalled()

  wall.current.position.x = -5
  expect(await shade()).toEqual(all([1, 0, 0]))
  wall.current.position.x = 0
  sun.position.x = -40
  expect(await shade()).toEqual(all([0, 0, 1]))
  expect(posted).toHaveBeenCalled()
  expect(onMainThread).not.toHaveBeenCalled()
})

test('under a sun that moves on every frame, all the shadows follow and nothing blinks', async () => {
  const view = await mountTerrain(valley({ ridge: 3, workers: 1, shadows: false }), VIEW)
  const clear = await view.settle()
  await view.update(valley({ ridge: 3, workers: 1 }))
  await view.settle()
  const { plants } = view.terrain.stats()
  const sun = view.state.scene.getObjectByName('sun')
  let isSettled = false
  let picture
  for (let frame = 0; !isSettled; frame++) {
    expect(frame).toBeLessThan(400)
    sun.position.set(-40, 20, frame % 2 ? 2 : -2)
    picture = view.draw()
    expect(view.terrain.stats().plants).toBe(plants)
    isSettled = view.terrain.stats().pending === 0
    await new Promise(requestAnimationFrame)
  }
  expect(shadeOf(view, picture, clear)).toEqual(all([0, 0, 1]))
})

test.for([
  ['blades', (props) => <GrassLayer height={1} width={0.5} droop={0} scale={1} {...props} />],
  ['cards', SQUARES.grass],
])('%s cast real shadows if asked, within shadowDistance', async ([, grass]) => {
  const sun = <directionalLight position={[0, 10, -20]} intensity={3} castShadow />
  const scene = (props) =>
    still(
      <TerrainLayer color="#00c000">{grass({ tint: 'red', population: standingAt([0, 0]), ...props })}</TerrainLayer>,
      { drawGround: true, castShadow: false, size: 16 },
    )
  const view = await mountTerrain(scene({}), { ...fromAbove(4), lights: sun, shadows: 'percentage' })
  const light = async (props) => {
    await view.update(scene(props))
    return (await view.settle()).brightness(undefined, around(view, [0, 0, 0.6], 0.015))
  }
  const open = await light({})
  expect(await light({ castShadow: true })).toBeLessThan(0.5 * open)
  expect(await light({ castShadow: true, shadowDistance: 3 })).toBe(open)
  expect(view.consoleErrors).toEqual([])
})
