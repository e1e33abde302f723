import { useState } from 'react'
import { GrassLayer, Terrain, TerrainLayer, Wind } from 'sward'
import { expect, onTestFinished, test, vi } from 'vitest'
import { BLUE_FLOOR, meshesWith } from '../browser/keys'
import { frames, garden, LAWN, SMALL } from '../scenes/garden'
import { encodePng } from '../support/encodePng'
import { mountTerrain } from '../support/mountTerrain'
import { isMagenta, isRed } from '../support/Picture'

const SLOW = { timeout: 15_000, interval: 1 }
const TINY = { size: [48, 27] }

test('teleports in mid-load leave no tile behind, and bring back none from before a change', async () => {
  const hills = (seed, key?) => garden({ height: undefined, seed, key, workers: 2 })
  const view = await mountTerrain(hills(2, 'fresh'), SMALL)
  const wanted = await view.settle()
  await view.update(hills(1))
  await view.settle()
  for (let jump = 1; jump <= 12; jump++) {
    view.look([jump * 977.13, 30, -jump * 311], [jump * 977.13, 0, -jump * 311 - 10])
    if (jump === 6) await view.update(hills(2))
    view.draw()
    await frames(jump % 3)
  }
  await view.settle()
  for (const { position } of meshesWith(view, BLUE_FLOOR.material)) expect(position.x).toBeGreaterThan(5000)
  view.look([0.13, 1.7, 0.37], [0.13, 0, -10])
  expect(view.draw().share(isMagenta)).toBe(1)
  expect((await view.settle()).difference(wanted)).toBe(0)
})

test('props that change on every frame leave no hole, and end in the picture of the last', async () => {
  const scene = (step, key?) => (
    <Terrain key={key} {...BLUE_FLOOR} viewDistance={40} seed={step} workers={1}>
      <Wind time={step / 10} />
      <GrassLayer {...LAWN} density={40 + (step % 7)} height={0.5 + step / 1000} />
      <TerrainLayer areas={[{ center: [Math.sin(step), -4], radius: 0.5 }]} />
    </Terrain>
  )
  const view = await mountTerrain(scene(0), TINY)
  let step = 0
  const next = async () => (await view.update(scene(++step)), view.draw())
  await vi.waitUntil(async () => (await next()).share(isRed) > 0.15, SLOW)
  for (let frame = 0; frame < 20; frame++) {
    const picture = await next()
    expect(picture.share(isRed)).toBeGreaterThan(0.1)
    expect(picture.share(isMagenta, { top: 0.5 })).toBe(0)
  }
  const last = await view.settle()
  await view.update(scene(step, 'fresh'))
  expect((await view.settle()).difference(last)).toBe(0)
})

test('functions that are new on every frame still let the terrain get ready, settle, and change far off', async () => {
  const onReady = vi.fn()
  const scene = (level) => (
    <Terrain material={BLUE_FLOOR.material} viewDistance={100} height={() => level} onReady={onReady}>
      <GrassLayer {...LAWN} population={() => 1} />
    </Terrain>
  )
  const view = await mountTerrain(scene(0), TINY)
  const renderUntil = (level, isDone) =>
    vi.waitUntil(async () => (await view.update(scene(level)), view.draw(), isDone()), SLOW)
  await renderUntil(0, () => onReady.mock.calls.length > 0)
  expect(view.draw().share(isRed)).toBeGreaterThan(0.1)

  await view.update(scene(-1))
  let tops
  const readTops = () => (tops = meshesWith(view, BLUE_FLOOR.material).map((mesh) => mesh.geometry.boundingBox.max.y))
  void view.terrain.settled().then(() => (view.draw(), readTops()))
  await renderUntil(-1, () => tops)
  expect(new Set(tops)).toEqual(new Set([-1]))
})

test('onProgress may set the state of a component with an inline function', async () => {
  let renders = 0
  function App({ terrain }) {
    const [, setShare] = useState(0)
    renders++
    return (
      <Terrain material={BLUE_FLOOR.material} viewDistance={40} height={() => 0} onProgress={setShare} ref={terrain} />
    )
  }
  const view = await mountTerrain((ref) => <App terrain={ref} />, { ...TINY, frameloop: 'always' })
  await view.terrain.settled()
  await vi.waitUntil(async () => {
    const before = renders
    await frames(20)
    return renders === before && view.terrain.stats().pending === 0
  }, SLOW)
  expect(view.terrain.heightAt(0, 0)).toBe(0)
})

test('files that arrive or fail after the terrain has gone raise nothing', async () => {
  const onRejection = vi.fn()
  window.addEventListener('unhandledrejection', onRejection)
  const requests = []
  const fetch = vi.spyOn(window, 'fetch').mockImplementation(() => {
    requests.push(Promise.withResolvers())
    return requests.at(-1).promise
  })
  onTestFinished(() => (fetch.mockRestore(), window.removeEventListener('unhandledrejection', onRejection)))
  const view = await mountTerrain(
    <Terrain height={0}>
      <GrassLayer {...LAWN} mask="/arrives.png" />
      <TerrainLayer mask="/fails.png" />
    </Terrain>,
    TINY,
  )
  await vi.waitUntil(() => requests.length === 2, SLOW)
  const settled = view.terrain.settled()
  await view.update(() => null)
  await settled
  requests[0].resolve(new Response(encodePng({ width: 2, height: 2, samples: [0, 50, 100, 150] })))
  requests[1].reject(new TypeError('Failed to fetch'))
  await frames(10)
  expect(view.draw().share(isMagenta)).toBe(1)
  expect([onRejection.mock.calls, view.error, view.consoleErrors]).toEqual([[], undefined, []])
})

const throws = () => {
  throw new Error('my own fault')
}
const beyond = (fault) => (x, z) => (x > 5 && z < -3 ? fault() : 1)

test.for([
  ['height', 'returned NaN', <Terrain height={beyond(() => NaN)} />],
  ['height', 'threw', <Terrain height={beyond(throws)} />],
  ['population', 'returned NaN', <Terrain height={0} children={<GrassLayer population={beyond(() => NaN)} />} />],
  ['population', 'threw', <Terrain height={0} children={<GrassLayer population={beyond(throws)} />} />],
])('the error of a %s function that %s says where', async ([prop, fault, content]) => {
  const view = await mountTerrain(content, { ...TINY, frameloop: 'always' })
  const { message } = await view.failure()
  const [, x, z] = message.match(new RegExp(`${prop}.* ${fault} at x = (\\S+), z = (-?[\\d.]+\\d|-?\\d)`))
  expect([Number(x) > 5, Number(z) < -3]).toEqual([true, true])
})

test('beyond the memory budget, plants thin evenly from afar, and stats() and one warning say so', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const warnings = () => warn.mock.calls.filter(([text]) => /memoryBudget/.test(text))
  const scene = (memoryBudget) => (
    <Terrain {...BLUE_FLOOR} viewDistance={80} quality={3} memoryBudget={memoryBudget}>
      <Wind time={1} />
      <GrassLayer {...LAWN} density={100} fadeDistance={60} />
    </Terrain>
  )
  const view = await mountTerrain(scene(2), SMALL)
  const thinned = await view.settle()
  const tight = view.terrain.stats()
  view.look([50.13, 1.7, 0.37], [50.13, 0, -10])
  await view.terrain.settled()
  view.look([0.13, 1.7, 0.37], [0.13, 0, -10])
  await view.update(scene(128))
  const full = await view.settle()
  expect(tight.overBudget).toBe(true)
  expect(tight.bytes).toBeLessThan(view.terrain.stats().bytes / 2)
  expect(view.terrain.stats().overBudget).toBe(false)
  expect(tight.plants).toBeLessThan(view.terrain.stats().plants / 2)
  expect(warnings()).toHaveLength(1)
  for (const window of [{ top: 0.4, bottom: 0.55 }, { top: 0.7 }, { top: 0.4, right: 0.5 }, { top: 0.4, left: 0.5 }])
    expect(thinned.share(isRed, window)).toBeGreaterThan(0.7 * full.share(isRed, window))
})
