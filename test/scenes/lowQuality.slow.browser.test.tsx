import { Daylight, Foliage, Terrain, TerrainLayer } from 'sward'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'

const MEBIBYTE = 2 ** 20
const TREES = {
  technique: 'points',
  points: [
    [0, -30],
    [30, -200],
  ],
} as const

const scene = (quality) => (
  <Terrain height={0} quality={quality}>
    <Daylight cloudiness={0} />
    <TerrainLayer name="soil" preset="soil" hides={false} />
    <Foliage type="spruce" population={TREES} fadeDistance={300} />
  </Terrain>
)

test('a low quality takes under half the memory for much the same picture, and a higher one brings it all back', async () => {
  const view = await mountTerrain(scene('medium'), { lights: null, target: [0.13, 5, -30] })
  const show = async (quality) => {
    await view.update(scene(quality))
    await view.settle()
    return { picture: view.draw(), bytes: view.gl.read().bytes }
  }
  const [medium, low, again] = [await show('medium'), await show('low'), await show('medium')]
  // The shadow map gives up 9 MiB, the impostors 2, the tree's texture 2 and the soil 2.
  expect(medium.bytes - low.bytes).toBeGreaterThan(14.5 * MEBIBYTE)
  expect(low.bytes).toBeLessThan(medium.bytes / 2)
  expect(low.picture.difference(medium.picture, undefined, 40)).toBeLessThan(0.03)
  expect(again.picture.difference(medium.picture)).toBe(0)
  expect(view.consoleErrors).toEqual([])
})

test('ground that the viewer has turned away from leaves the GPU, and comes back the same', async () => {
  const view = await mountTerrain(<Terrain mountains quality="low" viewDistance={2000} />)
  view.camera.far = 2000
  view.camera.updateProjectionMatrix()
  const face = async (x, z) => {
    view.look([0.13, 30, 0.37], [100 * x, 30, 100 * z])
    await view.settle()
    return { picture: view.draw(), bytes: view.gl.read().bytes }
  }
  const first = await face(0, -1)
  for (const [x, z] of [
    [1, 0],
    [0, 1],
    [-1, 0],
  ])
    await face(x, z)
  const again = await face(0, -1)
  expect(again.bytes - first.bytes).toBeLessThan(1.3 * MEBIBYTE)
  expect(again.picture.difference(first.picture)).toBe(0)
})
