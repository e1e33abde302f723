import { CloudShadows, Foliage, GrassLayer, Terrain, Trample } from 'sward'
import { expect, test, vi } from 'vitest'
import { BLUE_FLOOR, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isGreen, isRed } from '../support/Picture'
import { garden, GREEN_POST, LAWN, SMALL } from './garden'

const linksOfAFrame = async (view) => (await view.gl.during(() => view.draw())).links

test('a meadow of grass and ferns needs five programs, which are all compiled when settled() resolves', async () => {
  const view = await mountTerrain(
    <Terrain>
      <GrassLayer />
      <Foliage type="fern" />
    </Terrain>,
    { size: [32, 18] },
  )
  await view.terrain.settled()
  expect(await linksOfAFrame(view)).toBe(0)
  expect(view.gl.read().programs).toBe(5)
})

test('a frame links no program of the plants’ shadows either', async () => {
  const sun = <directionalLight position={[30, 50, 20]} intensity={2} castShadow shadow-mapSize={[64, 64]} />
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR} viewDistance={40} castShadow={false}>
      <GrassLayer {...LAWN} castShadow />
      <Foliage model={GREEN_POST} {...standingAt([1, -3])} />
    </Terrain>,
    { ...SMALL, shadows: 'percentage', lights: sun },
  )
  await view.terrain.settled()
  expect(await linksOfAFrame(view)).toBe(0)
  expect(view.draw().share(isGreen)).toBeGreaterThan(0.01)
})

test.for([
  ['clouds', <CloudShadows strength={0} />],
  ['a trampler', <Trample strength={0} />],
  ['more grass', <GrassLayer {...LAWN} name="more" density={0.001} />],
  ['more foliage', <Foliage type="rock" {...standingAt([0, 9])} />],
])('while the shaders for %s compile, the old ones keep drawing and settled() waits', async ([, extra]) => {
  const scene = (child) => {
    const { props } = garden()
    return (
      <Terrain {...props}>{[...props.children, child].map((part, key) => part && { ...part, key: `${key}` })}</Terrain>
    )
  }
  const view = await mountTerrain(scene(null), SMALL)
  const before = await view.settle()
  const { gl } = view.state
  const { compileAsync } = gl
  const compiled = Promise.withResolvers()
  gl.compileAsync = vi.fn((...parts) => Promise.all([compileAsync.apply(gl, parts), compiled.promise]))

  await view.update(scene(extra))
  let isSettled = false
  const settled = view.terrain.settled().then(() => (isSettled = true))
  await vi.waitUntil(() => gl.compileAsync.mock.calls.length > 0 && view.terrain.stats().pending <= 2, 10_000)
  expect(view.draw().difference(before)).toBe(0)
  expect(isSettled).toBe(false)

  compiled.resolve()
  await settled
  expect(await linksOfAFrame(view)).toBe(0)
  expect(view.draw().share(isRed)).toBeGreaterThan(0.05)
})

test('layers alone load the features that they need', async () => {
  const plants = [
    { kind: 'grass', ...LAWN, lighting: 'baked' },
    { model: GREEN_POST, ...standingAt([1, -5]) },
  ]
  const view = await mountTerrain(<Terrain {...BLUE_FLOOR} viewDistance={40} layers={[{ plants }]} />, SMALL)
  const picture = await view.settle()
  expect(picture.brightness(isRed)).toBeGreaterThan(30)
  expect(Math.min(picture.share(isRed), picture.share(isGreen))).toBeGreaterThan(0.01)
})
