import { Foliage, GrassLayer, Scatter, Terrain, TerrainLayer } from 'sward'
import { expect, onTestFinished, test, vi } from 'vitest'
import { BLUE_FLOOR, fromAbove, isPlant, post, RED_GRASS, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isRed } from '../support/Picture'

test('viewBias 0.9 leaves the grass in front of the camera as it is', async () => {
  const scene = (viewBias) => (
    <Terrain {...BLUE_FLOOR} viewDistance={40} viewBias={viewBias}>
      <GrassLayer {...RED_GRASS} fadeDistance={30} />
    </Terrain>
  )
  const view = await mountTerrain(scene(0), { target: [0.13, 0.5, -10], size: [96, 54] })
  const near = async () => (await view.settle()).share(isRed, { top: 0.75 })
  const unbiased = await near()
  await view.update(scene(0.9))
  expect(unbiased).toBeGreaterThan(0.3)
  expect(await near()).toBeCloseTo(unbiased, 1.7)
})

test.for(['grass', 'meadow'])(
  'far grass, with "%s" partly erased, hides as much as grass sown as thinly',
  async (target) => {
    const scene = (density) => (
      <Terrain {...BLUE_FLOOR} size={[16, 100]}>
        <TerrainLayer name="meadow">
          <GrassLayer {...RED_GRASS} density={density} width={0.03} fadeDistance={100} />
        </TerrainLayer>
      </Terrain>
    )
    const view = await mountTerrain(scene(20), { eye: [0.13, 1.7, 20], target: [0, 0, 0], size: [64, 540] })
    const [top, bottom] = [-25, 0].map((z) => view.project([0, 0, z])[1] / 540)
    const bare = async () => (await view.settle()).where(isBlue, { top, bottom }).length
    const sown = await bare()
    await view.update(scene(100))
    view.terrain.paint({ mode: 'erase', target, at: [0, 0], radius: 80, strength: 0.8, softness: 0 })
    expect(sown).toBeGreaterThan(0)
    expect(await bare()).toBeLessThan(1.5 * sown)
  },
)

test('a few surveyed plants with a long reach fit the memory budget, and leave the grass as it is', async () => {
  const points = Array.from({ length: 2500 }, (_, index): [number, number] => [
    (index % 50) / 2,
    20 + Math.floor(index / 50) / 2,
  ])
  const model = post()
  const scene = (other?) => (
    <Terrain {...BLUE_FLOOR} viewDistance={40}>
      <GrassLayer {...RED_GRASS} />
      {other}
    </Terrain>
  )
  const view = await mountTerrain(scene(), { size: [96, 54] })
  const alone = (await view.settle()).share(isRed)
  await view.update(scene(<Foliage model={model} population={{ technique: 'points', points }} fadeDistance={500} />))
  expect(alone).toBeGreaterThan(0.2)
  expect((await view.settle()).share(isRed)).toBeCloseTo(alone, 1.7)
  expect(view.terrain.stats().overBudget).toBe(false)
})

test('grass avoids rocks once they are switched on, and a name that never comes gives one warning', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const warnings = () => warn.mock.calls.filter(([text]) => /"rokc"/.test(text))
  const scene = (hasRocks, avoid = ['rock']) => (
    <Terrain {...BLUE_FLOOR} size={8}>
      <GrassLayer {...RED_GRASS} avoid={avoid} />
      {hasRocks && (
        <Scatter name="rock" {...standingAt([0, 0])} footprint={2}>
          {() => null}
        </Scatter>
      )}
    </Terrain>
  )
  const view = await mountTerrain(scene(false), { ...fromAbove(8), size: [48, 48] })
  const middle = async () => (await view.settle()).share(isPlant, { left: 0.4, right: 0.6, top: 0.4, bottom: 0.6 })
  expect(await middle()).toBeGreaterThan(0.05)
  await view.update(scene(true))
  expect(await middle()).toBe(0)
  for (const avoid of [['rock', 'rokc'], ['rokc']]) {
    await view.update(scene(true, avoid))
    await view.settle()
    expect(warnings()).toHaveLength(1)
  }
})
