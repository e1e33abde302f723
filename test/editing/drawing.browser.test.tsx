import { Foliage, GrassLayer, Terrain, Wind } from 'sward'
import { expect, test } from 'vitest'
import { BLUE_FLOOR, fromAbove, isPlant, post, RED_GRASS, shareNear, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isGreen } from '../support/Picture'

const STILL = <Wind strength={0} />
const topOf = (picture, matches = isPlant) => Math.min(...picture.where(matches).map(({ y }) => y))

test('a stroke changes no pixel beside it in any frame, and survives streaming away and back', async () => {
  const options = fromAbove(8)
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR} viewDistance={30}>
      {STILL}
      <GrassLayer {...RED_GRASS} />
    </Terrain>,
    options,
  )
  const before = await view.settle()
  view.terrain.paint({ target: 'grass', mode: 'erase', at: [0, 0], radius: 1.5, softness: 0 })
  let isSettled = false
  view.terrain.settled().then(() => (isSettled = true))
  const sides = [{ right: 0.15 }, { left: 0.85 }, { bottom: 0.15 }, { top: 0.85 }]
  while (!isSettled) {
    const frame = view.draw()
    for (const side of sides) expect(frame.difference(before, side)).toBe(0)
    await new Promise(requestAnimationFrame)
  }
  const after = view.draw()
  expect(shareNear(view, before, [0, 0, 0], isPlant, 10)).toBeGreaterThan(0.1)
  expect(shareNear(view, after, [0, 0, 0], isPlant, 10)).toBe(0)

  // Under another seed the tiles that were left behind are dropped rather than kept as spares.
  const withSeed = (seed) => (
    <Terrain {...BLUE_FLOOR} viewDistance={30} seed={seed}>
      {STILL}
      <GrassLayer {...RED_GRASS} />
    </Terrain>
  )
  view.look([3000, 8, 0], [3000, 0, -1])
  await view.update(withSeed(1))
  await view.settle()
  await view.update(withSeed(undefined))
  const built = view.terrain.stats().tilesBuilt
  view.look(options.eye, options.target)
  expect((await view.settle()).difference(after)).toBe(0)
  expect(view.terrain.stats().tilesBuilt).toBeGreaterThan(built)
})

test.for([
  ['blades', <GrassLayer name="it" {...RED_GRASS} height={0.8} fadeDistance={8} />],
  ['cards', <GrassLayer name="it" variant="cards" color="red" tipColor="red" height={0.8} fadeDistance={8} />],
  ['plants', <Foliage name="it" model={post(0.6, 1, 'white')} {...standingAt([0, -3])} />],
])('painted height and tint show on %s, and sculpting carries them', async ([, plant]) => {
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR} size={8} position={[0, 0, 1]}>
      {STILL}
      {plant}
    </Terrain>,
    { eye: [0.013, 0.6, 7], target: [0.013, 0.6, 0] },
  )
  const painted = (brush) => {
    view.terrain.paint({ target: 'it', at: [0, 0], radius: 30, ...brush })
    return view.settle()
  }
  const before = await view.settle()
  expect(before.share(isGreen)).toBe(0)
  const tinted = await painted({ mode: 'tint', color: '#0f0' })
  expect(tinted.share(isGreen)).toBeGreaterThan(0.7 * before.share(isPlant))
  expect((await painted({ mode: 'untint' })).difference(before)).toBe(0)
  expect(topOf(await painted({ mode: 'height', height: 2 }))).toBeLessThan(topOf(before) - 5)
  expect(topOf(await painted({ mode: 'height', height: 0.3 }))).toBeGreaterThan(topOf(before) + 3)
  await painted({ mode: 'height', height: 1 })

  view.look([0.013, 2.6, 7], [0.013, 2.6, 0])
  expect((await painted({ mode: 'raise', amount: 2 })).difference(before, {}, 30)).toBeLessThan(0.02)
})

test('plants grow on a peak that was sculpted far above their reach, as they do when its file is opened', async () => {
  const hill = (edits?) => (
    <Terrain {...BLUE_FLOOR} viewDistance={100} edits={edits}>
      {STILL}
      <GrassLayer {...RED_GRASS} />
    </Terrain>
  )
  const above = { ...fromAbove(8), eye: [0.013, 68, 0.037] }
  const view = await mountTerrain(hill(), above)
  await view.settle()
  view.terrain.paint({ mode: 'raise', at: [0, 0], radius: 12, amount: 60 })
  const sculpted = await view.settle()
  expect(sculpted.share(isPlant)).toBeGreaterThan(0.1)
  const opened = await mountTerrain(hill(view.terrain.saveEdits()), above)
  expect((await opened.settle()).difference(sculpted)).toBeLessThan(0.01)
})
