import { createRef } from 'react'
import { Foliage, GrassLayer, Terrain, Trample, Wind } from 'sward'
import { expect, test, vi } from 'vitest'
import { around, BLUE_FLOOR, fromAbove, isPlant, post, RED_GRASS, shareNear, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'
import { drag, pointer } from './input'

const GRASS = <GrassLayer {...RED_GRASS} height={0.6} />
const meadow =
  (inside, outside = null, plant = GRASS, place = {}) =>
  (ref) => (
    <>
      <Terrain ref={ref} {...BLUE_FLOOR} viewDistance={30} {...place}>
        <Wind strength={0} />
        {plant}
        {inside}
      </Terrain>
      {outside}
    </>
  )
const column = (middle: number) => ({ left: middle - 0.04, right: middle + 0.04, top: 0.45, bottom: 0.55 })

test.for(['inside', 'outside'])('a Trample %s a moved terrain leaves a trail that recovers', async (where) => {
  const body = createRef()
  const walker = (
    <group ref={body} position={[-2, 30, 0]}>
      <Trample radius={0.6} recovery={2} />
    </group>
  )
  const [inside, outside] = where === 'inside' ? [<group position={[-7, 0, 0]}>{walker}</group>, null] : [null, walker]
  const view = await mountTerrain(meadow(inside, outside, GRASS, { position: [7, 0, 0] }), fromAbove(8))
  const upright = await view.settle()
  body.current.position.y = 0.3
  for (const x of [-2, 0, 2]) {
    body.current.position.x = x
    view.draw(0.1)
  }
  const trodden = view.draw(0.1)
  for (const middle of [0.25, 0.5, 0.75]) expect(trodden.difference(upright, column(middle))).toBeGreaterThan(0.1)
  expect(trodden.difference(upright, { bottom: 0.2 })).toBe(0)

  for (let frame = 0; frame < 9; frame++) view.draw(0.25)
  const recovered = view.draw(0.25)
  expect(recovered.difference(upright, { right: 0.45 })).toBe(0)
  expect(recovered.difference(upright, column(0.75))).toBeGreaterThan(0.1)

  await view.update(meadow(null, null, GRASS, { position: [7, 0, 0] }))
  for (let frame = 0; frame < 10; frame++) view.draw(0.25)
  expect((await view.settle()).difference(upright)).toBe(0)
  expect(view.consoleErrors).toEqual([])
})

test('a Trample parts the grass, and bends a plant away from itself', async () => {
  const options = { eye: [0.013, 0.5, 4], target: [0.013, 0.5, 0] }
  const patch = { size: 1 }
  const view = await mountTerrain(meadow(null, null, GRASS, patch), options)
  const topOf = (picture) => Math.min(...picture.where(isPlant).map(({ y }) => y))
  const upright = topOf(await view.settle())
  await view.update(meadow(null, <Trample radius={1.5} />, GRASS, patch))
  expect(topOf(await view.settle())).toBeGreaterThan(upright + 5)

  const plant = <Foliage model={post(0.1)} {...standingAt([0, 0])} />
  const middleOf = (picture) => picture.where(isRed).reduce((sum, { x }, _, all) => sum + x / all.length, 0)
  await view.update(
    meadow(
      null,
      <group position={[-0.4, 0, 0]}>
        <Trample radius={1} recovery={0.1} />
      </group>,
      plant,
    ),
  )
  for (let frame = 0; frame < 20; frame++) view.draw(0.25)
  expect(middleOf(await view.settle())).toBeGreaterThan(view.project([0.1, 0, 0])[0])
})

test('100 tramplers cost the grass the shader and the draws that one does', async () => {
  const herd = (count) =>
    Array.from({ length: count }, (_, at) => (
      <group key={at} position={[(at % 10) - 4.5, 0, Math.floor(at / 10) - 4.5]}>
        <Trample radius={0.4} />
      </group>
    ))
  const view = await mountTerrain(meadow(null, herd(1)), fromAbove(8))
  const first = await view.settle()
  const one = await view.gl.during(() => view.draw(0.1))
  const { links } = view.gl.read()
  await view.update(meadow(null, herd(100)))
  expect((await view.settle()).difference(first)).toBeGreaterThan(0.2)
  const hundred = await view.gl.during(() => view.draw(0.1))
  expect(view.gl.read().links).toBe(links)
  expect(hundred.draws).toBe(one.draws)
  // One stamp of two triangles each, into the map that the grass reads once.
  expect(hundred.triangles - one.triangles).toBeLessThanOrEqual(2 * 99)
})

test.for([
  ['points', standingAt([-2, 0], [0, 0], [2, 0]), {}],
  ['a grid on a turned terrain', { density: 0.3 }, { position: [40, 0, 9], rotation: [0, 1, 0], scale: 1.5 }],
])('pointer events on %s carry the plant, which can be removed and restored', async ([, placement, place]) => {
  const [onClick, onPointerOver] = [vi.fn(), vi.fn()]
  const plant = (
    <Foliage name="posts" model={post(0.6, 0.3)} {...placement} onClick={onClick} onPointerOver={onPointerOver} />
  )
  const view = await mountTerrain(meadow(null, null, plant, place), fromAbove(8))
  const before = await view.settle()
  const plants = view.terrain.plantsIn('posts', around(3))
  expect(plants.length).toBeGreaterThan(2)
  for (const each of plants.slice(0, 3)) {
    await pointer.hover(view.project(each.position))
    await drag([view.project(each.position)])
    expect(onClick.mock.lastCall[0]).toMatchObject({ plant: each, plantId: each.id })
    expect(onPointerOver.mock.lastCall[0].plantId).toBe(each.id)
  }

  const [{ id, position }] = plants
  view.terrain.removePlant(id)
  expect(shareNear(view, await view.settle(), position, isRed, 2)).toBe(0)
  onClick.mockClear()
  await drag([view.project(position)])
  expect(onClick).not.toHaveBeenCalled()
  view.terrain.restorePlant(id)
  expect((await view.settle()).difference(before)).toBe(0)
})
