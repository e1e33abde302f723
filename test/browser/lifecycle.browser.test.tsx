import { Activity, Suspense } from 'react'
import { Foliage, GrassLayer, Terrain, useTerrain, Wind } from 'sward'
import { expect, onTestFinished, test, vi } from 'vitest'
import { encodePng } from '../support/encodePng'
import { mountTerrain } from '../support/mountTerrain'
import { isGreen, isMagenta, isRed, Picture } from '../support/Picture'
import { around, BLUE_FLOOR, RED_GRASS, standingAt } from './keys'

const SLOW = { timeout: 30_000 }

test('onProgress rises to 1, and onReady is called once, with everything drawable', async () => {
  const shares = []
  const onReady = vi.fn((terrain) => terrain.stats())
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR} onReady={onReady} onProgress={(share) => shares.push(share)}>
      <GrassLayer {...RED_GRASS} />
      <Foliage type="fern" />
    </Terrain>,
    { frameloop: 'always', size: [64, 36] },
  )
  await expect.poll(() => onReady, SLOW).toHaveBeenCalled()
  await view.terrain.settled()
  expect(onReady.mock.results[0].value).toEqual(view.terrain.stats())
  expect(shares.length).toBeGreaterThan(1)
  expect(shares).toEqual(shares.toSorted((a, b) => a - b))
  expect(shares.at(-1)).toBe(1)

  view.look([500, 2, 0], [500, 0, -10])
  await view.terrain.settled()
  expect(onReady).toHaveBeenCalledExactlyOnceWith(view.terrain)
})

test('under frameloop "demand" the landscape draws itself, and then lets the canvas rest', async () => {
  const onReady = vi.fn()
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR} onReady={onReady}>
      <Wind strength={0} />
      <GrassLayer {...RED_GRASS} />
    </Terrain>,
    { frameloop: 'demand', size: [64, 36] },
  )
  await expect.poll(() => onReady, SLOW).toHaveBeenCalled()
  const frames = async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame)
  }
  await frames(3)
  expect(new Picture(view.state.gl.getContext()).share(isRed)).toBeGreaterThan(0.2)
  expect((await view.gl.during(() => frames(5))).draws).toBe(0)
})

test('a terrain suspends while its heightmap loads, and fetches it once', async () => {
  const { promise, resolve } = Promise.withResolvers()
  const fetch = vi.spyOn(window, 'fetch').mockReturnValue(promise)
  onTestFinished(() => fetch.mockRestore())
  const fallback = (
    <mesh position={[0, 0, -5]} scale={3}>
      <boxGeometry />
      <meshBasicMaterial color="lime" />
    </mesh>
  )
  const view = await mountTerrain((ref) => (
    <Suspense fallback={fallback}>
      <Terrain heightmap="/slow.png" size={50} heightRange={[0, 1]} ref={ref} />
    </Suspense>
  ))
  expect(view.draw().share(isGreen)).toBeGreaterThan(0.1)
  expect(view.terrain).toBeUndefined()

  resolve(new Response(encodePng({ width: 2, height: 2, samples: [51, 51, 51, 51] })))
  await vi.waitUntil(() => view.terrain, SLOW)
  expect(view.terrain.heightAt(0, 0)).toBeCloseTo(0.2)
  expect((await view.settle()).share(isMagenta, { top: 0.6 })).toBe(0)
  expect(fetch).toHaveBeenCalledOnce()
})

test('the handle works in world space, for children too, from their first render', async () => {
  const seen = []
  function Child() {
    const terrain = useTerrain()
    seen.push([terrain, terrain.heightAt(0, 0)])
    return null
  }
  const view = await mountTerrain(
    <Terrain height={(x) => 1 + x} size={10} position={[100, 5, 0]} rotation-y={Math.PI / 2} scale={2}>
      <Foliage type="rock" {...standingAt([1, 0])} />
      <Child />
    </Terrain>,
  )
  const closeTo = (...values) => values.map((value) => expect.closeTo(value, 5))
  expect(seen.at(-1)[0]).toBe(view.terrain)
  expect(view.terrain.heightAt(100, -2)).toBeCloseTo(9)
  expect(view.terrain.heightAt(0, 0)).toBeUndefined()
  expect(view.terrain.normalAt(100, -2)).toEqual(closeTo(0, Math.SQRT1_2, Math.SQRT1_2))
  expect(view.terrain.plantsIn('rock', around(1, 100, -2))).toMatchObject([{ position: closeTo(100, 9, -2), scale: 2 }])
  expect(() => view.terrain.toJSON()).toThrow(/height/)
})

test('a terrain that Activity hides and shows comes back as it was', async () => {
  const scene = (mode) => (ref) => (
    <Activity mode={mode}>
      <Terrain {...BLUE_FLOOR} ref={ref}>
        <Wind time={1} />
        <GrassLayer {...RED_GRASS} />
      </Terrain>
    </Activity>
  )
  const view = await mountTerrain(scene('visible'))
  const before = await view.settle()
  await view.update(scene('hidden'))
  expect(view.draw().share(isMagenta)).toBe(1)
  await view.update(scene('visible'))
  expect((await view.settle()).difference(before)).toBe(0)
  expect(view.consoleErrors).toEqual([])
})

test('settled() resolves on a terrain that has unmounted', async () => {
  const view = await mountTerrain(<Terrain height={0} size={8} />, { size: [32, 32] })
  const { terrain } = view
  view.unmount()
  await expect(terrain.settled()).resolves.toBeUndefined()
})
