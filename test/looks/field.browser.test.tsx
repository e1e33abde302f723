import { GrassLayer, Terrain, TerrainLayer, Wind } from 'sward'
import { expect, onTestFinished, test, vi } from 'vitest'
import { GrazingAngleLod } from '../../src/features/grass/GrazingAngleLod'
import { BLUE_FLOOR, fromAbove, RED_GRASS, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { brightnessOf, isBlue, isMagenta, isRed, not, type Matcher, type Picture } from '../support/Picture'

/** No blade is in reach of these views, so they show the ground that stands for the grass. */
const AFAR = { color: '#777', tipColor: '#777', patchiness: 0, fadeDistance: 1 }

test('gusts roll downwind at the speed of the wind', async () => {
  // Gusts fade on ground that looks hundreds of metres off, as this would on so small a canvas at the usual quality.
  const scene = (time) => (
    <Terrain height={0} quality={4}>
      <Wind time={time} direction={[1, 0]} speed={4} strength={1} gusts={1} />
      <GrassLayer {...AFAR} blade="flat" />
    </Terrain>
  )
  const view = await mountTerrain(scene(0), fromAbove(120))
  const before = await view.settle()
  await view.update(scene(1.5))
  const after = view.draw()

  const inner = before.pixels({ left: 0.15, top: 0.15, right: 0.85, bottom: 0.85 })
  const mismatch = (across, down) =>
    inner.reduce(
      (sum, { x, y, color }) => sum + (brightnessOf(color) - brightnessOf(after.at(x + across, y + down))) ** 2,
      0,
    )
  const steps = [-14, -7, 0, 7, 14]
  const shifts = steps.flatMap((across) => steps.map((down) => [across, down]))
  expect(view.project([6, 0, 0])[0] - view.project([0, 0, 0])[0]).toBeCloseTo(7, 0)
  expect(shifts.toSorted((a, b) => mismatch(...a) - mismatch(...b))[0]).toEqual([7, 0])
  expect(mismatch(7, 0)).toBeLessThan(0.5 * mismatch(0, 0))
})

test("the ground beyond the blades has a gradient's colours where the blades would", async () => {
  const tint = { gradient: ['red', 'blue'], at: { base: -20, amplitude: 41, frequency: 0.15 } }
  const scene = (fadeDistance) => (
    <Terrain height={0} size={24} drawGround={fadeDistance === 1}>
      <GrassLayer {...AFAR} density={20} width={0.1} seedHeads={0} tint={tint} fadeDistance={fadeDistance} />
    </Terrain>
  )
  const view = await mountTerrain(scene(1), fromAbove(20))
  const ground = await view.settle()
  await view.update(scene(60))
  const blades = await view.settle()
  for (const isColor of [isRed, isBlue]) {
    const pixels = blades.where(isColor)
    expect(pixels.length).toBeGreaterThan(200)
    expect(pixels.filter(({ x, y }) => isColor(ground.at(x, y))).length / pixels.length).toBeGreaterThan(0.8)
  }
})

test('against a low sun, a slope that is turned from it does not glow', async () => {
  const lights = <directionalLight position={[0, 2, -10]} intensity={3} />
  const view = await mountTerrain(
    <Terrain height={(x, z) => 0.15 * z * Math.sign(x)} size={60}>
      <Wind strength={0} />
      <GrassLayer {...AFAR} />
    </Terrain>,
    { lights, eye: [0.13, 12, 40], target: [0.13, 0, 0] },
  )
  const picture = await view.settle()
  const [turned, facing] = [-8, 8].map((x) => brightnessOf(picture.at(...view.project([x, 0, 0]))))
  expect(turned).toBeLessThan(0.75 * facing)
})

test('blocks that the eye grazes list fewer blades, and lose none that would show', async () => {
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR} height={(x, z) => Math.sin(x / 9) + 0.7 * Math.sin(z / 6)} size={100}>
      <Wind time={1} />
      <GrassLayer {...RED_GRASS} width={0.05} fadeDistance={50} />
    </Terrain>,
    { size: [320, 120] },
  )
  await view.settle()
  const drawAnew = (): [Picture, number] => {
    view.look([0.13, 9, 0.37], [0, 0, -10])
    view.draw()
    view.look([0.13, 1.7, 0.37], [0, 1, -10])
    return [view.draw(), view.terrain.stats().plants]
  }
  const [bounded, fewer] = drawAnew()
  const spy = vi.spyOn(GrazingAngleLod.prototype, 'thin').mockReturnValue()
  onTestFinished(() => spy.mockRestore())
  const [whole, all] = drawAnew()
  expect(fewer).toBeLessThan(0.95 * all)
  expect(bounded.difference(whole)).toBe(0)
})

test('far grass that a mask has thinned hides as much ground as grass that is sown as thinly', async () => {
  const fifth = { src: { data: [0.2], width: 1, height: 1 } }
  const scene = (props) => (
    <Terrain {...BLUE_FLOOR} size={[30, 100]}>
      <GrassLayer {...RED_GRASS} width={0.03} fadeDistance={100} {...props} />
    </Terrain>
  )
  const view = await mountTerrain(scene({ density: 20 }), { eye: [0.13, 1.7, 20], target: [0, 0, 0], size: [64, 540] })
  const [top, bottom] = [-25, 0].map((z) => view.project([0, 0, z])[1] / 540)
  const bare = async () => (await view.settle()).where(isBlue, { top, bottom }).length
  const sown = await bare()
  await view.update(scene({ density: 100, mask: fifth }))
  expect(sown).toBeGreaterThan(0)
  expect(await bare()).toBeLessThan(1.5 * sown)
})

/** The mean step in brightness from each pixel that matches to the next, as a share of their brightness. */
function roughness(picture: Picture, matches: Matcher): number {
  const pairs = picture.where(matches, { right: 0.99 }).filter(({ x, y }) => matches(picture.at(x + 1, y)))
  const steps = pairs.map(({ x, y, color }) => Math.abs(brightnessOf(picture.at(x + 1, y)) / brightnessOf(color) - 1))
  return steps.reduce((sum, step) => sum + step) / steps.length
}

test('a wide far blade is streaked like a tuft', async () => {
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR} size={40}>
      <GrassLayer
        {...RED_GRASS}
        {...standingAt([0, 0])}
        color="#800"
        tipColor="#800"
        height={0.3}
        width={1}
        fadeDistance={60}
      />
    </Terrain>,
    { eye: [0.13, 1.7, 20], target: [0, 0, 0], size: [48, 400] },
  )
  expect(roughness(await view.settle(), isRed)).toBeGreaterThan(0.02)
})

test('from above, the ground between near blades is thatch', async () => {
  const view = await mountTerrain(
    <Terrain height={0} size={20}>
      <GrassLayer {...AFAR} color="#a00" tipColor="#a00" />
    </Terrain>,
    fromAbove(2),
  )
  expect(roughness(await view.settle(), isRed)).toBeGreaterThan(0.08)
})

test('against a low sun, far baked blades are as bright as the ground that they end in', async () => {
  const scene = (fadeDistance) => (
    <Terrain height={0} size={30}>
      <Wind strength={0} />
      <GrassLayer {...AFAR} lighting="baked" fadeDistance={fadeDistance} />
    </Terrain>
  )
  const lights = <directionalLight position={[0, 2, -10]} intensity={3} />
  const view = await mountTerrain(scene(1), { lights, eye: [0.13, 8, 50], target: [0, 0, 0] })
  const ground = (await view.settle()).brightness(not(isMagenta))
  await view.update(scene(200))
  const blades = (await view.settle()).brightness(not(isMagenta))
  expect(view.terrain.stats().plants).toBeGreaterThan(100)
  expect(blades / ground).toBeCloseTo(1, 1)
})

test("the ground's programs outlast the tiles that need them", async () => {
  const view = await mountTerrain(
    <Terrain height={0} viewDistance={30}>
      <GrassLayer {...AFAR} />
      <TerrainLayer color="red" areas={[{ center: [0, -6], radius: 1 }]} />
    </Terrain>,
    { size: [32, 18] },
  )
  await view.settle()
  const programs = [...view.state.gl.info.programs]
  await view.update(
    <Terrain height={0} viewDistance={30}>
      <GrassLayer {...AFAR} />
    </Terrain>,
  )
  await view.settle()
  expect(programs.filter((program) => !view.state.gl.info.programs.includes(program))).toHaveLength(0)
})

test('a path elsewhere in a tile does not change the soil under its grass, which would show as a seam', async () => {
  const scene = (density, areas) => (
    <Terrain height={0} viewDistance={12}>
      <Wind strength={0} />
      <GrassLayer density={density} fadeDistance={10} />
      <TerrainLayer color="red" areas={areas} />
    </Terrain>
  )
  const view = await mountTerrain(scene(8, []), { eye: [2.01, 1, 2.04], target: [2.01, 0, 2], size: [64, 64] })
  for (const density of [8, 60, 120]) {
    const pictures = []
    for (const x of [4, 300]) {
      await view.update(scene(density, [{ center: [x, 3], radius: 0.5 }]))
      pictures.push(await view.settle())
    }
    expect(pictures[0].difference(pictures[1], {}, 4)).toBeLessThan(0.01)
  }
})
