import { hotReload } from './hotReload'
import { Environment } from '@react-three/drei'
import { Suspense, use, useState } from 'react'
import { CloudShadows, Foliage, GrassLayer, Terrain, Wind } from 'sward'
import { DataTexture, EquirectangularReflectionMapping } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { standingAt } from '../browser/keys'
import { frames, LAWN } from '../scenes/garden'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'

/** Counts the workers, observers and listeners that are alive. */
function watchPage(canvas) {
  const page = { started: 0, workers: new Set(), observers: new Set(), listeners: [] }
  vi.stubGlobal(
    'Worker',
    class extends Worker {
      id = page.workers.add(this) && page.started++
      override terminate = () => (page.workers.delete(this), super.terminate())
    },
  )
  vi.stubGlobal(
    'IntersectionObserver',
    class extends IntersectionObserver {
      id = page.observers.add(this)
      override disconnect = () => (page.observers.delete(this), super.disconnect())
    },
  )
  for (const target of [canvas, window, document]) {
    const { addEventListener, removeEventListener } = target
    vi.spyOn(target, 'addEventListener').mockImplementation((type, listener, options) => {
      page.listeners.push({ target, type, listener })
      addEventListener.call(target, type, listener, options)
    })
    vi.spyOn(target, 'removeEventListener').mockImplementation((type, listener, options) => {
      page.listeners = page.listeners.filter(
        (it) => it.target !== target || it.type !== type || it.listener !== listener,
      )
      removeEventListener.call(target, type, listener, options)
    })
  }
  onTestFinished(() => void (vi.unstubAllGlobals(), vi.restoreAllMocks()))
  return page
}

const sky = new DataTexture(new Uint8Array(64 * 32 * 4).fill(90), 64, 32)
Object.assign(sky, { mapping: EquirectangularReflectionMapping, needsUpdate: true })
const lights = (
  <>
    <directionalLight position={[3, 5, 2]} intensity={2} castShadow shadow-mapSize={[64, 64]} />
    <Environment map={sky} />
  </>
)
let suspendOn
function Waiter() {
  const [promise, setPromise] = useState()
  suspendOn = setPromise
  return promise ? use(promise) : null
}
const scene = (key) => (ref) => (
  <Suspense>
    <Terrain key={key} size={16} workers={1} ref={ref}>
      <Wind time={1} />
      <CloudShadows />
      <GrassLayer {...LAWN} castShadow />
      <GrassLayer name="cards" variant="cards" density={0.2} fadeDistance={12} />
      <Foliage type="fern" {...standingAt([0, -4])} castShadow />
    </Terrain>
    <Waiter />
  </Suspense>
)

test('hot reloads, Suspense and 50 remounts leave everything where it began', async () => {
  // Three keeps some things of its own from the first use: a shadow map, lookup tables, a filtered environment.
  const view = await mountTerrain(scene('warm'), { size: [48, 27], shadows: 'percentage', lights })
  const picture = await view.settle()
  expect(picture.share(isRed)).toBeGreaterThan(0.05)
  const held = async () => {
    await frames(2)
    const { buffers, textures, programs, bytes } = view.gl.read()
    return { buffers, textures, programs, bytes }
  }
  const mounted = await held()
  await view.update(() => null)
  const empty = await held()
  expect(empty.buffers).toBeLessThan(mounted.buffers / 2)
  const page = watchPage(view.state.gl.domElement)

  await view.update(scene('kept'))
  await view.settle()
  const { started } = page
  for (const [components, remounts] of [
    [[GrassLayer, Foliage, Wind], false],
    [[Terrain], true],
  ]) {
    expect(hotReload(components, { remounts })).toBeGreaterThan(0)
    await frames(2)
    expect((await view.settle()).difference(picture)).toBe(0)
  }
  expect(page.started).toBeGreaterThan(started)

  const { promise, resolve } = Promise.withResolvers()
  suspendOn(promise)
  await expect.poll(() => view.draw().share(isRed), { timeout: 15_000 }).toBe(0)
  resolve()
  await vi.waitUntil(() => view.draw().share(isRed) > 0, 15_000)
  expect((await view.settle()).difference(picture)).toBe(0)

  // They end in mid-load.
  for (let key = 0; key < 50; key++) {
    await view.update(scene(key))
    void view.terrain.settled()
    await frames(key % 3)
    // Each draw compiles shaders anew.
    if (key === 23) view.draw()
  }
  expect((await view.settle()).difference(picture)).toBe(0)
  await view.update(() => null)
  expect(await held()).toEqual(empty)
  expect([page.workers.size, page.observers.size, page.listeners]).toEqual([0, 0, []])
  expect(view.consoleErrors).toEqual([])
})
