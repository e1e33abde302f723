import { createRef } from 'react'
import { CloudShadows, Foliage, GrassLayer, Terrain, Wind } from 'sward'
import { expect, test, vi } from 'vitest'
import { BLUE_FLOOR, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'
import { frames, garden, GREEN_POST, LAWN, pictureOf, SMALL } from './garden'

const SLOW = { timeout: 30_000 }
const DEMAND = { ...SMALL, frameloop: 'demand' }
const draws = async (view) => (await view.gl.during(() => frames(4))).draws
const comesToRest = (view) => expect.poll(() => draws(view), SLOW).toBe(0)
const redShare = (view) => () => pictureOf(view).share(isRed)

test('on demand, frames run only while there is wind and the canvas is in sight', async () => {
  const onReady = vi.fn()
  const scene = (strength) => garden({ onReady }, { time: undefined, strength })
  const view = await mountTerrain(scene(1), DEMAND)
  await expect.poll(() => onReady, SLOW).toHaveBeenCalled()
  await frames(5)
  expect(await draws(view)).toBeGreaterThan(0)

  const { style } = view.state.gl.domElement
  style.translate = '0 5000px'
  await comesToRest(view)
  style.translate = ''
  await frames(8)
  expect(await draws(view)).toBeGreaterThan(0)

  await view.update(scene(0))
  await comesToRest(view)
  await view.update(scene(1))
  await frames(8)
  expect(await draws(view)).toBeGreaterThan(0)
})

test('on demand, the wind runs frames only if something moves in it', async () => {
  const scene = (children) => (
    <Terrain {...BLUE_FLOOR} size={16} workers={0}>
      {children}
    </Terrain>
  )
  const post = (bend) => <Foliage model={GREEN_POST} {...standingAt([1, -5])} wind={{ bend }} />
  const view = await mountTerrain(scene(null), DEMAND)
  for (const [children, moves] of [
    [null, false],
    [post(1), true],
    [post(0), false],
    [<CloudShadows />, true],
    [null, false],
  ]) {
    await view.update(scene(children))
    await view.terrain.settled()
    if (!moves) await comesToRest(view)
    else await frames(6)
    expect((await draws(view)) > 0).toBe(moves)
  }
})

test('on demand, edits and their undoing show by themselves', async () => {
  const view = await mountTerrain(garden(), DEMAND)
  await vi.waitUntil(() => view.terrain.stats().pending === 0 && redShare(view)() > 0.1, SLOW)
  await comesToRest(view)
  const before = pictureOf(view)
  view.terrain.paint({ target: 'grass', at: [0, 0], radius: 40, strength: 1, mode: 'erase' })
  await expect.poll(redShare(view), SLOW).toBe(0)
  await comesToRest(view)
  view.terrain.undo()
  await expect.poll(() => pictureOf(view).difference(before), SLOW).toBe(0)
})

test('on demand, a surface and a viewer that come late by refs are planted and followed', async () => {
  const [surface, viewer] = [createRef(), createRef()]
  const scene = (viewerZ?) => (ref) => (
    <>
      <Terrain surface={surface} tintSurface={false} viewer={viewer} ref={ref}>
        <Wind strength={0} />
        <GrassLayer {...LAWN} />
      </Terrain>
      {viewerZ !== undefined && (
        <>
          <mesh ref={surface} rotation-x={-Math.PI / 2} position-z={-4}>
            <planeGeometry args={[6, 6]} />
            <meshBasicMaterial color="blue" />
          </mesh>
          <group ref={viewer} position={[0, 1, viewerZ]} />
        </>
      )}
    </>
  )
  const view = await mountTerrain(scene(), DEMAND)
  await comesToRest(view)
  await view.update(scene(-4))
  await expect.poll(redShare(view), SLOW).toBeGreaterThan(0.1)
  await comesToRest(view)
  await view.update(scene(-100))
  await expect.poll(redShare(view), SLOW).toBe(0)
  await comesToRest(view)
})

test('with no frame loop, a picture depends only on the time given to advance', async () => {
  const scene = (key, workers) => garden({ key, workers, height: undefined, seed: 3 }, { time: undefined, strength: 1 })
  const view = await mountTerrain(scene('first', 0), SMALL)
  const start = await view.settle()
  const later = view.draw(2)
  expect(later.difference(start)).toBeGreaterThan(0.05)

  // Another order of loading, and other steps to the same time.
  view.look([30, 5, 9], [0, 0, 0])
  await view.update(scene('second', 2))
  await view.settle()
  view.look([0.13, 1.7, 0.37], [0.13, 0, -10])
  expect((await view.settle()).difference(start)).toBe(0)
  for (const step of [0.125, 1.5, -0.625]) view.draw(step)
  expect(view.draw(1).difference(later)).toBe(0)
})
