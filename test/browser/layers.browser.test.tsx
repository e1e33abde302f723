import { Clearing, Foliage, GrassLayer, Terrain, TerrainLayer } from 'sward'
import { createLandscape } from 'sward/core'
import { createRef } from 'react'
import { expect, test } from 'vitest'
import { encodePng } from '../support/encodePng'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isGreen, isRed } from '../support/Picture'
import { around, BLUE_FLOOR, fromAbove, isPlant, RED_GRASS, shareNear } from './keys'

const SHORT_GRASS = { ...RED_GRASS, density: 300, height: 0.15 }
const square = (reach) => [
  [-reach, -reach],
  [reach, -reach],
  [reach, reach],
  [-reach, reach],
]

test('feather 0 gives an exact edge, on the ground and in the grass', async () => {
  const scene = (grass) => (
    <Terrain height={0}>
      <TerrainLayer color="red">{grass}</TerrainLayer>
      <TerrainLayer
        color="blue"
        areas={[
          {
            polygon: [
              [0.31, -9],
              [9, -9],
              [9, 9],
              [0.31, 9],
            ],
            feather: 0,
          },
        ]}
      />
    </Terrain>
  )
  const view = await mountTerrain(scene(null), fromAbove(2))
  const column = (x) => view.project([x, 0, 0])[0] / 128
  const bare = await view.settle()
  expect(bare.share(isRed, { right: column(0.27) })).toBe(1)
  expect(bare.share(isBlue, { left: column(0.35) })).toBe(1)

  await view.update(scene(<GrassLayer {...SHORT_GRASS} />))
  expect((await view.settle()).share(isBlue, { left: column(0.47) })).toBe(1)
  const xs = view.terrain.plantsIn('grass', around(3)).map(({ position }) => position[0])
  expect(Math.max(...xs)).toBeCloseTo(0.31, 2)
})

test('a level flattens the drawn ground, and a rule follows the slope', async () => {
  const view = await mountTerrain(
    <Terrain height={(x) => Math.max(0, x)}>
      <TerrainLayer color="lime" />
      <TerrainLayer color="red" rule={{ slope: [30, 90] }} />
      <TerrainLayer areas={[{ center: [4, -4], radius: 2.5, level: 2 }]} />
    </Terrain>,
    fromAbove(22),
  )
  const picture = await view.settle()
  expect(view.terrain.heightAt(4.5, -4)).toBe(2)
  expect(shareNear(view, picture, [-4, 0, 3], isGreen)).toBe(1)
  expect(shareNear(view, picture, [4, 4, 3], isRed)).toBe(1)
  expect(shareNear(view, picture, [4, 2, -4], isGreen, 2)).toBe(1)
})

test("a mask's alpha is data: colour under a clear pixel survives", async () => {
  // The left half is red with no alpha, and the right half alpha with no red.
  const samples = Array.from({ length: 64 }, (_, index) => (index % 8 < 4 ? [255, 0, 0, 0] : [0, 0, 0, 255])).flat()
  const src = URL.createObjectURL(new Blob([encodePng({ width: 8, height: 8, colourType: 6, samples })]))
  const view = await mountTerrain(
    <Terrain height={0} size={16}>
      <TerrainLayer color="red" mask={src} />
      <TerrainLayer color="blue" mask={{ src, channel: 'a' }} />
    </Terrain>,
    fromAbove(16),
  )
  const picture = await view.settle()
  expect(shareNear(view, picture, [-4, 0, 0], isRed)).toBe(1)
  expect(shareNear(view, picture, [4, 0, 0], isBlue)).toBe(1)

  await view.update(
    <Terrain {...BLUE_FLOOR} size={16}>
      <GrassLayer {...SHORT_GRASS} mask={{ src, channel: 'r' }} />
    </Terrain>,
  )
  const planted = await view.settle()
  expect(planted.share(isPlant, { right: 0.4 })).toBeGreaterThan(0.03)
  expect(planted.share(isPlant, { left: 0.65 })).toBe(0)
})

test('wide far blades do not close a road', async () => {
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR}>
      <GrassLayer {...RED_GRASS} density={140} fadeDistance={140} />
      <TerrainLayer
        areas={[
          {
            path: [
              [0, 20],
              [0, -300],
            ],
            width: 3,
          },
        ]}
      />
    </Terrain>,
    { size: [480, 270], eye: [0.013, 4, 0.37], target: [0.013, 0, -30] },
  )
  const picture = await view.settle()
  for (const z of [-10, -25, -40, -60, -80, -100]) {
    expect(shareNear(view, picture, [0, 0, z], isPlant, 1), `the road at ${z}`).toBe(0)
    if (z > -70) expect(shareNear(view, picture, [8, 0, z - 2], isPlant), `the verge at ${z}`).toBeGreaterThan(0.2)
  }
})

test('later layers lie above earlier ones in JSX order, however they were mounted', async () => {
  const scene = (...colors) => (
    <Terrain height={0}>
      {colors.map((color) => (
        <group key={color}>
          <TerrainLayer name={color} color={color} />
        </group>
      ))}
    </Terrain>
  )
  const view = await mountTerrain(scene('red'), fromAbove(5))
  for (const [colors, isTop] of [
    [['lime', 'red'], isRed],
    [['red', 'lime'], isGreen],
    [['red', 'lime', 'blue'], isBlue],
    [['red'], isRed],
  ]) {
    await view.update(scene(...colors))
    expect((await view.settle()).share(isTop)).toBe(1)
    expect(view.terrain.toJSON().layers.map(({ name }) => name)).toEqual(colors)
  }
})

test('children merge over the layers of the same name', async () => {
  const layers = [
    {
      name: 'meadow',
      color: 'red',
      plants: [
        { name: 'fern', type: 'fern', density: 2, scale: 3 },
        { kind: 'grass', density: 5 },
      ],
    },
    { name: 'road', color: 'blue', areas: [{ polygon: square(2) }] },
  ]
  const original = structuredClone(layers)
  const view = await mountTerrain(
    <Terrain height={0} layers={layers}>
      <Foliage name="fern" density={0.5} />
      <TerrainLayer name="road" color="lime">
        <Foliage type="rock" density={0} />
      </TerrainLayer>
    </Terrain>,
    fromAbove(3),
  )
  await view.terrain.settled()
  expect(view.terrain.toJSON().layers).toMatchObject([
    {
      name: 'meadow',
      plants: [
        { type: 'fern', density: 0.5, scale: 3 },
        { kind: 'grass', density: 5 },
      ],
    },
    { name: 'road', color: 'lime', areas: original[1].areas, plants: [{ type: 'rock' }] },
  ])
  expect(layers).toEqual(original)
})

test('the browser and createLandscape agree bit for bit, through JSON', async () => {
  const view = await mountTerrain(
    <Terrain seed={7} size={256} drawGround={false}>
      <TerrainLayer name="meadow" rule={{ slope: [0, 40] }}>
        <GrassLayer density={20} fadeDistance={5} avoid="rock" />
        <Foliage type="fern" density={2} fadeDistance={5} />
        <Foliage
          type="rock"
          minSpacing={1}
          population={{ technique: 'noise', base: -0.2, amplitude: 1, frequency: 0.1 }}
          fadeDistance={5}
        />
      </TerrainLayer>
      <TerrainLayer
        name="road"
        areas={[
          {
            path: [
              [-80, 0],
              [80, 9],
            ],
            width: 4,
            level: 0.5,
          },
        ]}
      />
      <Clearing margin={1}>
        <mesh position={[3, 0, -8]} rotation-y={1}>
          <boxGeometry args={[3, 1, 2]} />
        </mesh>
      </Clearing>
    </Terrain>,
  )
  await view.terrain.settled()
  const server = createLandscape(JSON.parse(JSON.stringify(view.terrain.toJSON())))
  for (const name of ['grass', 'fern', 'rock']) {
    const plants = view.terrain.plantsIn(name, around(15))
    expect(plants.length).toBeGreaterThan(20)
    expect(JSON.stringify(server.plantsIn(name, around(15))) === JSON.stringify(plants), name).toBe(true)
  }
  for (const [x, z] of [
    [0.3, 4],
    [-77.7, 31.1],
    [127, -127],
  ]) {
    expect(view.terrain.heightAt(x, z)).toBe(server.heightAt(x, z))
    expect(view.terrain.normalAt(x, z)).toEqual(server.normalAt(x, z))
  }
})

test('a Clearing bares the footprint of its meshes and a margin, holes aside, and follows them', async () => {
  const ring = createRef()
  const scene = (margin) => (
    <Terrain {...BLUE_FLOOR} position={[1, 0, 0]}>
      <GrassLayer {...SHORT_GRASS} />
      <Clearing margin={margin}>
        <mesh ref={ring} rotation-x={Math.PI / 2}>
          <torusGeometry args={[2, 0.5, 8, 64]} />
          <meshBasicMaterial visible={false} />
        </mesh>
      </Clearing>
    </Terrain>
  )
  const view = await mountTerrain(scene(0), fromAbove(12))
  function bareRing(x) {
    const radii = view.terrain
      .plantsIn('grass', around(4, x))
      .map(({ position }) => Math.hypot(position[0] - x, position[2]))
    return [Math.max(...radii.filter((radius) => radius < 2)), Math.min(...radii.filter((radius) => radius >= 2))]
  }
  const closeTo = (...radii) => radii.map((radius) => expect.closeTo(radius, 1))
  await view.settle()
  expect(bareRing(1)).toEqual(closeTo(1.5, 2.5))
  await view.update(scene(0.4))
  expect(shareNear(view, await view.settle(), [3, 0, 0], isPlant, 5)).toBe(0)
  expect(bareRing(1)).toEqual(closeTo(1.1, 2.9))

  ring.current.position.x = -3
  const moved = await view.settle()
  expect(bareRing(-2)).toEqual(closeTo(1.1, 2.9))
  expect(shareNear(view, moved, [3, 0, 0], isPlant, 8)).toBeGreaterThan(0)
  const { tilesBuilt } = view.terrain.stats()
  await view.update(scene(0.4))
  await view.settle()
  expect(view.terrain.stats().tilesBuilt).toBe(tilesBuilt)
})

test('a nameless child layer lies over a nameless entry, and does not merge with it', async () => {
  const view = await mountTerrain(
    <Terrain height={0} size={8} layers={[{ color: 'red' }]}>
      <TerrainLayer color="blue" areas={[{ center: [0, 0], radius: 1 }]} />
    </Terrain>,
  )
  expect(view.terrain.toJSON().layers.map(({ color }) => color)).toEqual(['red', 'blue'])
})

test('a terrain with a Clearing can grow from a scale of 0', async () => {
  const scene = (scale) => (
    <Terrain {...BLUE_FLOOR} size={8} scale={scale}>
      <GrassLayer {...RED_GRASS} />
      <Clearing>
        <mesh>
          <boxGeometry args={[2, 1, 2]} />
        </mesh>
      </Clearing>
    </Terrain>
  )
  const view = await mountTerrain(scene(0))
  view.draw()
  await view.update(scene(1))
  await view.settle()
  expect(view.terrain.plantsIn('grass', around(0.99))).toEqual([])
  expect(view.terrain.plantsIn('grass', around(2)).length).toBeGreaterThan(500)
})
