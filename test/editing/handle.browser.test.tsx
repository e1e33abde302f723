import { HeightfieldCollider, Physics, TrimeshCollider, useRapier } from '@react-three/rapier'
import { createRef, useEffect } from 'react'
import { Terrain, usePlants } from 'sward'
import { createLandscape } from 'sward/core'
import { Group } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createRandom } from '../../src/core/hash'
import { around, BLUE_FLOOR, drawnHeight, meshesWith } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { DESCRIPTION, digestOf, editEveryWay } from './scenario'

const UNSEEN = { drawGround: false, workers: 0, viewDistance: 20 }
const PLAIN = { ...UNSEEN, height: 0, layers: DESCRIPTION.layers }
const TURNED = { position: [5, 2, -3], rotation: [0, 0.7, 0], scale: 2 }
const count = (terrain, x = 0) => terrain.plantsIn('posts', around(1.4, x)).length

function erasedAt(x: number) {
  const landscape = createLandscape({ layers: DESCRIPTION.layers })
  landscape.paint({ target: 'posts', mode: 'erase', at: [x, 0], radius: 4 })
  return landscape.saveEdits()
}

test('a terrain edits to what Node does, and onEdit carries it to another, to a server and into toJSON', async () => {
  const other = createRef()
  const server = createLandscape(DESCRIPTION)
  const send = (edit) => [other.current, server].forEach((to) => to.applyEdit(JSON.parse(JSON.stringify(edit))))
  const echo = vi.fn()
  const { terrain } = await mountTerrain((ref) => (
    <>
      <Terrain ref={ref} {...DESCRIPTION} {...UNSEEN} onEdit={send} />
      <Terrain ref={other} {...DESCRIPTION} {...UNSEEN} onEdit={echo} />
    </>
  ))
  editEveryWay(terrain)
  terrain.paint({ mode: 'lower', at: [30, 0], radius: 6 })
  terrain.undo()
  const digest = await digestOf(terrain)
  await expect(digest).toMatchFileSnapshot('scenario.digest')
  for (const copy of [other.current, server, createLandscape(terrain.toJSON())])
    expect(await digestOf(copy)).toBe(digest)
  expect(echo).not.toHaveBeenCalled()
})

test.for([
  ['bytes', (bytes) => () => bytes.slice()],
  ['a Blob', (bytes) => () => new Blob([bytes])],
  [
    'a URL',
    (bytes, url = URL.createObjectURL(new Blob([bytes]))) =>
      () =>
        new URL(url),
  ],
])('edits as %s load, and only another file replaces what was painted since', async ([, give]) => {
  const source = give(erasedAt(0))
  const view = await mountTerrain(<Terrain {...PLAIN} edits={source()} />)
  const { terrain } = view
  const holes = async (edits) => {
    await view.update(<Terrain {...PLAIN} edits={edits} />)
    await terrain.settled()
    return [0, 10, 20].filter((x) => count(terrain, x) === 0)
  }
  expect(await holes(source())).toEqual([0])
  terrain.paint({ target: 'posts', mode: 'erase', at: [10, 0], radius: 4 })
  expect(await holes(source())).toEqual([0, 10])
  expect(await holes(give(terrain.saveEdits())())).toEqual([0, 10])
  expect(terrain.canUndo()).toBe(true)
  expect(await holes(give(erasedAt(20))())).toEqual([20])
  expect(await holes(undefined)).toEqual([])
})

test('while edits load, replays wait for them and nothing can be saved over them', async () => {
  const file = Promise.withResolvers()
  const slow = Object.assign(new Blob(), { arrayBuffer: () => file.promise })
  const { terrain } = await mountTerrain(<Terrain {...PLAIN} edits={slow} />)
  terrain.applyEdit({
    type: 'stroke',
    mode: 'erase',
    target: 'posts',
    radius: 4,
    strength: 1,
    softness: 0,
    path: [[10, 0]],
  })
  expect(() => terrain.saveEdits()).toThrow('Await settled()')
  expect(() => terrain.paint({ target: 'posts', at: [0, 0], radius: 1 })).toThrow('Await settled()')
  file.resolve(erasedAt(0).buffer)
  await terrain.settled()
  expect([0, 10, 20].map((x) => count(terrain, x) > 0)).toEqual([false, false, true])
})

test.for([(bytes) => bytes, (bytes) => new Blob([bytes])])('a damaged file reaches the boundary (%#)', async (give) => {
  const view = await mountTerrain(<Terrain {...PLAIN} edits={give(erasedAt(0).slice(0, -3))} />)
  expect((await view.failure()).message).toContain('checksum')
})

test('edits whose plant is gone warn once, are kept, and apply when it returns', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const edits = erasedAt(0)
  const view = await mountTerrain(<Terrain {...BLUE_FLOOR} viewDistance={20} edits={edits} />)
  await view.settle()
  view.terrain.paint({ mode: 'raise', at: [0, -3], radius: 2 })
  await view.settle()
  expect(warn.mock.calls.flat().filter((text) => /^Sward/.test(text))).toEqual([expect.stringContaining('"posts"')])
  expect(view.terrain.unappliedEdits()).toMatchObject([{ target: 'posts', count: 1 }])
  await view.update(<Terrain {...PLAIN} edits={edits} />)
  expect([count(view.terrain), view.terrain.unappliedEdits()]).toEqual([0, []])
})

test('brushes are in world metres on a moved, turned and scaled terrain', async () => {
  const { terrain } = await mountTerrain(<Terrain {...PLAIN} {...TURNED} />)
  const distances = () =>
    terrain.plantsIn('posts', around(9, 30, 7)).map(({ position: [x, , z] }) => Math.hypot(x - 30, z - 7))
  const before = distances()
  terrain.paint({ target: 'posts', mode: 'erase', at: [30, 7], radius: 5, softness: 0 })
  expect(distances()).toEqual(before.filter((distance) => distance > 5))
  terrain.paint({ mode: 'raise', at: [30, 7], radius: 12, amount: 3 })
  expect(terrain.heightAt(30, 7)).toBeCloseTo(5, 3)
  const stroke = terrain.beginStroke({ mode: 'flatten', radius: 12, level: -1 })
  stroke.extend([30, 5, 7])
  expect(terrain.heightAt(30, 7)).toBeCloseTo(-1, 3)
})

test.for([
  ['heightfield', HeightfieldCollider, {}],
  ['heightfield', HeightfieldCollider, { ...TURNED, scale: [2, 3, 1.5] }],
  ['trimesh', TrimeshCollider, { ...TURNED, rotation: [0.1, 0.7, 0] }],
])("Rapier's rays meet the handle's %s within 1 cm of the drawn ground (%#)", async ([method, Collider, place]) => {
  const random = createRandom(1)
  const heightmap = { data: Float32Array.from({ length: 13 * 8 }, () => random() * 2), width: 13, height: 8 }
  let physics
  function Probe() {
    const context = useRapier()
    useEffect(() => void (physics = context))
    return null
  }
  const content = (collider) => (ref) => (
    <>
      <Terrain
        ref={ref}
        heightmap={heightmap}
        size={[24, 21]}
        material={BLUE_FLOOR.material}
        tintSurface={false}
        {...place}
      />
      <Physics paused>
        {collider}
        <Probe />
      </Physics>
    </>
  )
  const view = await mountTerrain(content(null), { eye: [0.1, 30, 0.3] })
  view.terrain.paint({ mode: 'raise', at: [3, -2], radius: 5 })
  await view.update(content(<Collider {...view.terrain[method](around(6))} />))
  await view.settle()
  await vi.waitUntil(() => physics?.world.colliders.len() === 1)
  physics.world.step()
  const meshes = meshesWith(view, BLUE_FLOOR.material)
  const centres = [-5, -1, 3].flatMap((x) => [-3, 0, 3].map((z) => [x + 1e-4, z]))
  for (const [x, z] of [...centres, ...Array.from({ length: 60 }, () => [random() * 12 - 6, random() * 12 - 6])]) {
    const hit = physics.world.castRay(new physics.rapier.Ray({ x, y: 50, z }, { x: 0, y: -1, z: 0 }), 100, true)
    expect(Math.abs(50 - hit.timeOfImpact - drawnHeight(meshes, x, z))).toBeLessThan(0.01)
  }
})

test('usePlants follows its object and edits, and renders only when the plants change', async () => {
  const walker = new Group()
  const listed = vi.fn()
  function List() {
    const plants = usePlants('posts', { around: walker, radius: 6 })
    useEffect(() => void listed(plants))
    return null
  }
  const view = await mountTerrain(
    <Terrain {...PLAIN} {...TURNED}>
      <List />
    </Terrain>,
  )
  const { terrain } = view
  const byId = (plants) => plants.toSorted((a, b) => a.id.localeCompare(b.id))
  const latest = () => byId(listed.mock.lastCall[0])
  async function expectCurrent() {
    const { x } = walker.position
    const near = terrain
      .plantsIn('posts', around(7, x))
      .filter(({ position }) => Math.hypot(position[0] - x, position[2]) <= 6)
    expect(near.length).toBeGreaterThan(20)
    await expect.poll(latest).toEqual(byId(near))
  }
  for (const x of [0, 1, 500]) {
    walker.position.x = x
    view.draw()
    await expectCurrent()
  }

  listed.mockClear()
  for (let frame = 0; frame < 3; frame++) {
    walker.position.x += 1e-7
    terrain.paint({ target: 'posts', mode: 'erase', at: [400, frame], radius: 2 })
    await view.settle()
  }
  terrain.removePlant(terrain.plantsIn('posts', around(3, 500))[0].id)
  await vi.waitUntil(() => listed.mock.calls.length)
  await expectCurrent()
  expect(listed).toHaveBeenCalledTimes(1)
  terrain.paint({ mode: 'raise', at: [500, 0], radius: 8 })
  await expectCurrent()
})
