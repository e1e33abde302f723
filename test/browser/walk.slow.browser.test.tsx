import { Terrain, WalkControls } from 'sward'
import { BoxGeometry, Group, Mesh, PerspectiveCamera } from 'three'
import { expect, test } from 'vitest'
import { cdp, page, userEvent } from 'vitest/browser'
import { mountTerrain } from '../support/mountTerrain'

async function hold(view, key, frames) {
  await userEvent.keyboard(`{${key}>}`)
  for (let frame = 0; frame < frames; frame++) view.draw(0.1)
  await userEvent.keyboard(`{/${key}}`)
}

test('W walks the camera over the ground at eye height, and a drag turns it', async () => {
  const view = await mountTerrain(
    <Terrain height={(_x, z) => -0.2 * z} size={40}>
      <WalkControls start={[0, 0.4]} yaw={0} />
    </Terrain>,
    { size: [64, 36] },
  )
  const { position, rotation } = view.camera
  await userEvent.keyboard('{w>}')
  for (let frame = 0; frame < 10; frame++) view.draw(0.1)
  await userEvent.keyboard('{/w}')
  expect(position.z).toBeLessThan(-2)
  expect(position.y).toBeCloseTo(1.7 - 0.2 * position.z)

  const canvas = page.elementLocator(view.state.gl.domElement)
  await userEvent.dragAndDrop(canvas, canvas, { sourcePosition: { x: 5, y: 18 }, targetPosition: { x: 55, y: 18 } })
  view.draw(0.1)
  expect(rotation.y).toBeLessThan(-0.1)
})

test('a finger on the left walks while another on the right turns', async () => {
  const view = await mountTerrain(
    <Terrain height={0} size={40}>
      <WalkControls start={[0, 0.4]} yaw={0} />
    </Terrain>,
    { size: [200, 100] },
  )
  const { position, rotation } = view.camera
  const frame = window.frameElement.getBoundingClientRect()
  const scale = frame.width / window.innerWidth
  const touch = (type, ...points) =>
    cdp().send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ id, x: frame.left + x * scale, y: frame.top + y * scale })),
    })

  await touch('touchStart', [40, 80], [120, 50])
  await touch('touchMove', [40, 20], [190, 50])
  await expect.poll(() => view.draw(0) && rotation.y).toBeLessThan(-0.15)
  for (let frame = 0; frame < 10; frame++) view.draw(0.1)
  expect(position.z).toBeLessThan(-2)

  await touch('touchEnd')
  for (let frame = 0; frame < 10; frame++) view.draw(0.1)
  const stop = position.clone()
  view.draw(0.1)
  expect(position.distanceTo(stop)).toBeLessThan(0.01)
})

test('a walker stops at the edge, and a flyer rises, passes it and never sinks below eye height', async () => {
  const scene = (fly) => (
    <Terrain height={5} size={8}>
      <WalkControls start={[0, 0]} yaw={0} fly={fly} />
    </Terrain>
  )
  const view = await mountTerrain(scene(false), { size: [32, 18] })
  const { position } = view.camera
  await hold(view, 'w', 25)
  expect(position.z).toBeGreaterThan(-4.01)
  expect(position.z).toBeLessThan(-3.5)

  await view.update(scene(true))
  await hold(view, 's', 5)
  await hold(view, 'e', 10)
  expect(position.y).toBeGreaterThan(8.5)
  await hold(view, 'q', 25)
  expect(position.y).toBeCloseTo(6.7)
  await hold(view, 'w', 25)
  expect(position.z).toBeLessThan(-5)
})

test('on a surface, a walker passes under a bridge', async () => {
  const site = new Group().add(
    new Mesh(new BoxGeometry(40, 1, 40).translate(0, -0.5, 0)),
    new Mesh(new BoxGeometry(40, 1, 20).translate(0, 6, -11)),
  )
  const view = await mountTerrain(
    <Terrain surface={site}>
      <WalkControls start={[0, 0.4]} yaw={0} />
    </Terrain>,
    { size: [32, 18] },
  )
  await view.settle()
  await hold(view, 'w', 15)
  expect(view.terrain.heightAt(0, view.camera.position.z)).toBeCloseTo(6.5)
  expect(view.camera.position.y).toBeCloseTo(1.7)
})

test.each([
  [1000, 10_000],
  [600, 600],
])('a far plane of %i becomes %i while it is mounted', async (given, wanted) => {
  const camera = new PerspectiveCamera(75, 1, 0.1, given)
  const scene = (child) => (
    <Terrain height={0} size={8}>
      {child}
    </Terrain>
  )
  const view = await mountTerrain(scene(<WalkControls />), { size: [32, 18], camera })
  expect(camera.far).toBe(wanted)
  await view.update(scene(null))
  expect(camera.far).toBe(given)
})
