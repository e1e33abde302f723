import { Activity, startTransition, Suspense, use, useLayoutEffect, useState } from 'react'
import { Clearing, CloudShadows, Foliage, GrassLayer, Terrain, TerrainLayer, useTerrain } from 'sward'
import { createLandscape } from 'sward/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { around, BLUE_FLOOR, post, standingAt } from '../browser/keys'
import { LAWN, SMALL } from '../scenes/garden'
import { Boundary } from '../support/Boundary'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'

const FLOOR = { ...BLUE_FLOOR, size: 24, workers: 0 }
const RAISE = { target: 'ground', mode: 'raise', at: [5, 5], radius: 3, amount: 2 } as const
const SOON = { timeout: 8_000, interval: 5 }
const broken = () => {
  throw new Error('no such uniform')
}
function postWith(hooks, height = 1, lighting = 'dynamic') {
  const model = post(0.2, height)
  Object.assign(model.material, hooks)
  return <Foliage name="post" model={model} lighting={lighting} {...standingAt([1, -5])} />
}
const heightIn = (edits) => createLandscape({ height: 0, size: 24, edits }).heightAt(5, 5)

test.for([
  ['a src', <Foliage src="/shared/absent.glb" />, /absent\.glb/],
  ["a layer's map", <TerrainLayer map="/shared/absent.jpg" areas={[{ center: [9, 9], radius: 1 }]} />, /absent\.jpg/],
  ["a plant's mask", <Foliage type="rock" mask="/shared/absent.png" />, /absent\.png/],
  ["a layer's mask", <TerrainLayer mask="/shared/absent.png" />, /absent\.png/],
  ['a colorMap', <GrassLayer name="other" colorMap="/shared/absent.jpg" />, /absent\.jpg/],
  ["a card's map", <GrassLayer name="other" variant="cards" map="/shared/absent.png" />, /absent\.png/],
  ["the clouds' map", <CloudShadows map="/shared/absent.png" />, /absent\.png/],
  ['a colour that is none', <GrassLayer name="other" color="greeen" />, /greeen/],
  ['a node that the model lacks', <Foliage model={post()} variants={['Tall']} />, /Tall/],
  ['an onBeforeCompile that throws', postWith({ onBeforeCompile: broken }), /"post".*no such uniform/],
  ['a hook that only impostors run', postWith({ onBeforeCompile: broken }, 8, 'unlit'), /"post".*no such uniform/],
  ['an onBeforeRender that throws', postWith({ onBeforeRender: broken }), /"post".*no such uniform/],
  [
    'a hook that replaces the whole shader',
    postWith({ onBeforeCompile: (shader) => (shader.vertexShader = 'void main() {}') }),
    /"post".*has no #include/,
  ],
  ['a misspelt season', <Foliage model={post()} season="evergren" />, /season.*evergren/],
  ['a population that gives NaN', <GrassLayer name="other" population={() => NaN} />, /population.*NaN/],
  [
    'a clearing at NaN',
    <Clearing>
      <primitive object={post()} position-x={NaN} />
    </Clearing>,
    /NaN/,
  ],
])('%s fails at the boundary around its child, and the terrain keeps its edits', async ([, child, message]) => {
  const [onError, onCaught] = [vi.fn(), vi.fn()]
  const scene = (extra) => (
    <Terrain {...FLOOR} onError={onError}>
      <GrassLayer {...LAWN} />
      <Boundary onError={onCaught}>{extra}</Boundary>
    </Terrain>
  )
  const view = await mountTerrain(scene(null), SMALL)
  view.terrain.paint(RAISE)
  const raised = view.terrain.heightAt(5, 5)
  await view.update(scene(child))
  // Some hooks run only when their plant is first drawn.
  await view.settle()

  expect((await view.settle()).share(isRed)).toBeGreaterThan(0.05)
  expect(onCaught.mock.calls.at(-1)[0].message).toMatch(message)
  expect(onError).toHaveBeenCalledExactlyOnceWith(onCaught.mock.calls.at(-1)[0])
  expect(view.error).toBeUndefined()
  expect(raised).toBeGreaterThan(1)
  expect(view.terrain.heightAt(5, 5)).toBe(raised)
  expect(view.terrain.canUndo()).toBe(true)
})

test.for([
  ['a failed src with no boundary of its own', {}, <Foliage src="/shared/absent.glb" />],
  ['a prop that fails validation', { viewBias: 7 }, null],
  ['children that do not go together', {}, [1, 2].map((key) => <GrassLayer key={key} name="twin" />)],
  [
    'a failed file in layers',
    { layers: [{ areas: [{ center: [9, 9], radius: 1 }], plants: [{ src: '/shared/absent.glb' }] }] },
    null,
  ],
])('after %s unmounts a terrain, its edits can still be saved', async ([, props, child]) => {
  let handle, savedAtUnmount
  const ref = (terrain) => {
    handle = terrain
    return () => void (savedAtUnmount = terrain.saveEdits())
  }
  const scene = (more, extra) => () => (
    <Terrain {...FLOOR} {...more} ref={ref}>
      <Foliage name="post" model={post()} density={1} />
      {extra}
    </Terrain>
  )
  const view = await mountTerrain(scene({}, null), SMALL)
  handle.paint(RAISE)
  const [raised, posts] = [handle.heightAt(5, 5), handle.plantsIn('post', around(4))]
  await view.update(scene(props, child))
  await view.failure()

  expect(raised).toBeGreaterThan(1)
  expect([savedAtUnmount, handle.saveEdits()].map(heightIn)).toEqual([raised, raised])
  expect(handle.plantsIn('post', around(4))).toEqual(posts)
})

test('the props of a suspended transition reach its render, and the terrain only once they commit', async () => {
  const { promise, resolve } = Promise.withResolvers()
  const rendered = []
  let setHeight
  function Child({ height }) {
    rendered.push([height, useTerrain().heightAt(0, 0)])
    if (height > 0) use(promise)
    return null
  }
  function Scene({ handleRef }) {
    const [height, set] = useState(0)
    setHeight = set
    return (
      <Terrain {...FLOOR} height={height} ref={handleRef}>
        <Child height={height} />
      </Terrain>
    )
  }
  const view = await mountTerrain((ref) => <Scene handleRef={ref} />, SMALL)
  const before = await view.settle()
  startTransition(() => setHeight(1))
  await vi.waitUntil(() => rendered.at(-1)[0] === 1, SOON)

  expect(view.terrain.heightAt(0, 0)).toBe(0)
  expect((await view.settle()).difference(before)).toBe(0)
  resolve()
  await vi.waitUntil(() => view.terrain.heightAt(0, 0) === 1, SOON)
  expect(rendered.filter(([height, seen]) => height !== seen)).toEqual([])
})

test('a terrain that comes back from a fallback answers for its new props at once', async () => {
  const { promise, resolve } = Promise.withResolvers()
  const seen = []
  function Child({ height }) {
    const terrain = useTerrain()
    if (height > 0) use(promise)
    useLayoutEffect(() => void seen.push([height, terrain.heightAt(0, 0)]))
    return null
  }
  let setHeight
  function Scene({ handleRef }) {
    const [height, set] = useState(0)
    setHeight = set
    return (
      <Suspense fallback={<group name="fallback" />}>
        <Terrain {...FLOOR} height={height} ref={handleRef}>
          <Child height={height} />
        </Terrain>
      </Suspense>
    )
  }
  const view = await mountTerrain((ref) => <Scene handleRef={ref} />, SMALL)
  setHeight(2)
  await vi.waitUntil(() => view.state.scene.getObjectByName('fallback'), SOON)
  resolve()
  await vi.waitUntil(() => seen.at(-1)[0] === 2, SOON)
  expect(seen.filter(([height, found]) => height !== found)).toEqual([])
})

test('an error under a hidden Activity is reported, rejects settled(), and is thrown when it shows', async () => {
  const { promise, resolve } = Promise.withResolvers()
  const fetch = vi.spyOn(window, 'fetch').mockReturnValue(promise)
  onTestFinished(() => fetch.mockRestore())
  const onError = vi.fn()
  const scene = (mode) => (ref) => (
    <Activity mode={mode}>
      <Terrain {...FLOOR} edits="/saved.swed" onError={onError} ref={ref} />
    </Activity>
  )
  const view = await mountTerrain(scene('visible'), SMALL)
  await view.update(scene('hidden'))
  resolve(new Response('', { status: 404 }))
  await vi.waitUntil(() => onError.mock.calls.length > 0, SOON)

  await expect(view.terrain.settled()).rejects.toThrow(/saved\.swed/)
  await view.update(scene('visible'))
  expect((await view.failure()).message).toMatch(/saved\.swed/)
  expect(onError).toHaveBeenCalledOnce()
})

test('a mask that fails under a hidden Activity is thrown when it shows', async () => {
  const { promise, resolve } = Promise.withResolvers()
  const fetch = vi.spyOn(window, 'fetch').mockReturnValue(promise)
  onTestFinished(() => fetch.mockRestore())
  const scene = (mode) => (ref) => (
    <Activity mode={mode}>
      <Terrain {...FLOOR} ref={ref}>
        <GrassLayer {...LAWN} mask="/paths.png" />
      </Terrain>
    </Activity>
  )
  const view = await mountTerrain(scene('visible'), SMALL)
  await vi.waitUntil(() => fetch.mock.calls.length > 0, SOON)
  await view.update(scene('hidden'))
  resolve(new Response('', { status: 404 }))
  await view.update(scene('visible'))

  await expect(view.terrain.settled()).rejects.toThrow(/paths\.png/)
  expect((await view.failure()).message).toMatch(/paths\.png/)
})
