import { CameraControls, OrbitControls } from '@react-three/drei'
import { Foliage, Terrain, Wind } from 'sward'
import { Brush } from 'sward/editor'
import { BoxGeometry, Mesh, Vector3 } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { userEvent } from 'vitest/browser'
import { around, BLUE_FLOOR, fromAbove, post } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isRed, Picture } from '../support/Picture'
import { drag, pointer, swipe, touch } from './input'

const model = post(0.1, 0.3)
const POSTS = <Foliage name="posts" model={model} density={8} fadeDistance={20} />
const PATIENT = { timeout: 30_000 }
const STRIP = { minX: -3, maxX: 3, minZ: -0.3, maxZ: 0.3 }

async function mountBrush(brush, ground = {}, extra = null, options = {}) {
  const edits = []
  const content = (props) => (
    <Terrain drawGround={false} workers={0} viewDistance={30} {...ground} onEdit={(edit) => edits.push(edit)}>
      {POSTS}
      <Brush radius={1} {...props} />
      {extra}
    </Terrain>
  )
  const view = await mountTerrain(content(brush), { ...fromAbove(12), ...options })
  await view.terrain.settled()
  const pixel = (x, z) => view.project([x, view.terrain.heightAt(x, z), z])
  const count = (region = STRIP) => view.terrain.plantsIn('posts', region).length
  return { view, edits, pixel, count, setBrush: (props) => view.update(content(props)) }
}

const slope = { data: Float32Array.from({ length: 81 }, (_, at) => (at % 9) * 0.4), width: 9, height: 9 }
test.for([
  ['endless hills', {}],
  ['a heightmap', { heightmap: slope, size: 16 }],
  ['a moved, turned and scaled terrain', { position: [3, 1, -2], rotation: [0, 1, 0], scale: 2 }],
  ['a surface', { surface: new Mesh(new BoxGeometry(12, 2, 12)) }],
])('one fast move on %s leaves no gap, and is one edit', async ([, ground]) => {
  const { edits, pixel, count } = await mountBrush({ mode: 'erase' }, ground)
  const beside = { ...STRIP, minZ: 1.2, maxZ: 3 }
  const before = count(beside)
  expect(count()).toBeGreaterThan(2)
  await drag([pixel(-3, 0), pixel(3, 0)])
  expect([count(), count(beside), edits.length]).toEqual([0, before, 1])
})

test('a pen presses, a finger paints, and every mode reaches the terrain', async () => {
  const { view, edits, pixel, count, setBrush } = await mountBrush({ mode: 'raise' }, { height: 0 })
  await drag([pixel(-3, 0), pixel(3, 0)], { pointerType: 'pen', force: 0.25 })
  expect(view.terrain.heightAt(0, 0)).toBeCloseTo(0.25, 2)
  await setBrush({ mode: 'erase' })
  await swipe(pixel(-3, 0), pixel(3, 0))
  await expect.poll(() => [edits.length, count()]).toEqual([2, 0])

  const modes = ['add', 'height', 'tint', 'untint', 'lower', 'smooth', 'flatten']
  for (const mode of modes) {
    await setBrush({ mode })
    await drag([pixel(0, 0)])
  }
  expect(edits.slice(2).map(({ mode }) => mode)).toEqual(modes)
  expect(view.consoleErrors).toEqual([])
})

test("a pen's pressure is followed along the stroke, and a mouse's is ignored", async () => {
  const { view, pixel } = await mountBrush({ mode: 'raise', radius: 0.5, softness: 0 }, { height: 0 })
  const pen = (force) => ({ pointerType: 'pen', force })
  await pointer.down(pixel(-3, 0), pen(0.1))
  await pointer.move(pixel(3, 0), pen(0.9))
  await pointer.up(pixel(3, 0), pen(0))
  await drag([pixel(0, 3)], { force: 0.5 })
  for (const [x, z, height] of [
    [-2, 0, 0.23],
    [0, 0, 0.5],
    [2, 0, 0.77],
    [0, 3, 1],
  ])
    expect(Math.abs(view.terrain.heightAt(x, z) - height)).toBeLessThan(0.1)
})

test('a second finger neither paints, ends the stroke nor moves the camera', async () => {
  const controls = <OrbitControls enableDamping={false} />
  const { view, edits, pixel, count } = await mountBrush({ mode: 'erase' }, { height: 0 }, controls)
  const beside = { ...STRIP, minZ: 2, maxZ: 4 }
  const before = count(beside)
  view.draw(0.1)
  const start = view.camera.position.clone()
  await touch('touchStart', { 1: pixel(-3, 0) })
  await touch('touchStart', { 1: pixel(-3, 0), 2: pixel(-3, 3) })
  await touch('touchMove', { 1: pixel(0, 0), 2: pixel(3, 3) })
  await touch('touchEnd', { 2: pixel(3, 3) })
  await touch('touchMove', { 1: pixel(3, 0) })
  await touch('touchEnd')
  await expect.poll(() => [edits.length, count(), count(beside)]).toEqual([1, 0, before])
  view.draw(0.1)
  expect(view.camera.position.distanceTo(start)).toBeLessThan(1e-6)
})

test('a stroke that leaves the ground and returns does not paint the way between, and Escape drops one', async () => {
  const { view, edits, pixel, count } = await mountBrush({ mode: 'erase', radius: 0.5 }, { height: 0, size: 8 })
  const between = { minX: -1.5, maxX: 1.5, minZ: -4, maxZ: -3 }
  const before = count(between)
  await drag([pixel(-3, -2), view.project([-3, 0, -5]), view.project([3, 0, -5]), pixel(3, -2)])
  expect([count(between), count(around(0.15, 3, -3)), edits.length]).toEqual([before, 0, 1])

  const whole = count()
  await pointer.down(pixel(-3, 0))
  await pointer.move(pixel(3, 0))
  expect(count()).toBeLessThan(whole / 2)
  window.focus()
  await userEvent.keyboard('{Escape}')
  await pointer.up(pixel(3, 0))
  expect([count(), edits.length]).toEqual([whole, 1])
})

test.for([
  ['OrbitControls', <OrbitControls enableDamping={false} />],
  ['default OrbitControls', <OrbitControls makeDefault enableDamping={false} />],
  ['CameraControls', <CameraControls />],
])('%s rest during a stroke, and work without the brush', async ([, controls]) => {
  const { view, edits, setBrush } = await mountBrush({}, { height: 0 }, controls, { eye: [0.1, 8, 8] })
  const dragged = async () => {
    view.draw(0.1)
    const start = view.camera.position.clone()
    await drag([
      [40, 70],
      [90, 70],
    ])
    view.draw(0.1)
    return view.camera.position.distanceTo(start)
  }
  expect(await dragged()).toBeLessThan(1e-6)
  await setBrush({ enabled: false })
  expect(await dragged()).toBeGreaterThan(0.5)
  expect(edits).toHaveLength(1)
})

test('the undo keys are left to a field that is typed in', async () => {
  const { view, pixel } = await mountBrush({}, { height: 0 })
  const field = document.body.appendChild(document.createElement('input'))
  onTestFinished(() => field.remove())
  await drag([pixel(0, 0)])
  field.focus()
  await userEvent.keyboard('{Control>}z{/Control}')
  expect(view.terrain.canRedo()).toBe(false)
  await drag([pixel(1, 0)])
  await userEvent.keyboard('{Control>}z{/Control}')
  expect(view.terrain.canRedo()).toBe(true)
})

test('on demand, the ring follows the pointer over the ground and a stroke shows', async () => {
  const ground = { ...BLUE_FLOOR, height: (x) => Math.sin(x), drawGround: true }
  const { view, pixel } = await mountBrush({ mode: 'erase', radius: 2 }, ground, <Wind strength={0} />, {
    frameloop: 'demand',
  })
  const ring = view.state.scene.getObjectByName('Sward brush')
  // What the canvas has drawn by itself.
  const share = (matches, window?) => new Picture(view.state.gl.getContext()).share(matches, window)
  await pointer.hover(pixel(1, 1))
  await expect.poll(() => share((color) => Math.min(...color) > 200), PATIENT).toBeGreaterThan(0.01)
  const { position } = ring.geometry.attributes
  for (let vertex = 0; vertex < position.count; vertex++) {
    const { x, y, z } = ring.localToWorld(new Vector3().fromBufferAttribute(position, vertex))
    expect(y).toBeCloseTo(view.terrain.heightAt(x, z), 3)
    expect(Math.abs(Math.hypot(x - 1, z - 1) - 2)).toBeLessThan(0.25)
  }

  const middle = { left: 0.3, right: 0.7, top: 0.45, bottom: 0.55 }
  await expect.poll(() => share(isRed, middle), PATIENT).toBeGreaterThan(0.01)
  await drag([pixel(-3, 0), pixel(3, 0)])
  await expect.poll(() => share(isRed, middle), PATIENT).toBe(0)
  await pointer.hover([300, 300])
  await expect.poll(() => ring.visible).toBe(false)
})

test('a bad prop is named', async () => {
  const view = await mountTerrain(
    <Terrain>
      <Brush radius={-1} />
    </Terrain>,
  )
  expect((await view.failure()).message).toMatch(/<Brush>.*radius/)
})
