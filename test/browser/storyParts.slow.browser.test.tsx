import { Terrain } from 'sward'
import { expect, onTestFinished, test } from 'vitest'
import { cdp, page, userEvent } from 'vitest/browser'
import { DraggableRoad } from '../../stories/parts/DraggableRoad'
import { Walker } from '../../stories/support'
import { mountTerrain } from '../support/mountTerrain'
import { fromAbove } from './keys'

test('W walks the camera over the ground at eye height, and a drag turns it', async () => {
  const view = await mountTerrain(
    <Terrain height={(_x, z) => -0.2 * z} size={40}>
      <Walker />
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
  expect(rotation.y).toBeLessThan(-0.1)
})

test('keys walk while the page around the frame still has the focus, unless they are typed into a box', async () => {
  const view = await mountTerrain(
    <Terrain height={0} size={40}>
      <Walker start={[0, 0]} />
    </Terrain>,
    { size: [64, 36] },
  )
  const { body } = window.parent.document
  const box = body.appendChild(document.createElement('input'))
  onTestFinished(() => box.remove())
  const walk = (target) => {
    target.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyW', bubbles: true }))
    for (let frame = 0; frame < 10; frame++) view.draw(0.1)
    target.dispatchEvent(new KeyboardEvent('keyup', { code: 'KeyW', bubbles: true }))
    return -view.camera.position.z
  }
  expect(walk(box)).toBeCloseTo(0)
  expect(walk(body)).toBeGreaterThan(2)
})

test('a finger on the left walks while another on the right turns', async () => {
  const view = await mountTerrain(
    <Terrain height={0} size={40}>
      <Walker />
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
  view.state.gl.domElement.style.touchAction = 'none'

  await touch('touchStart', [40, 80], [120, 50])
  await touch('touchMove', [40, 20], [190, 50])
  await expect.poll(() => rotation.y).toBeLessThan(-0.15)
  for (let frame = 0; frame < 10; frame++) view.draw(0.1)
  expect(position.z).toBeLessThan(-2)

  await touch('touchEnd')
  for (let frame = 0; frame < 10; frame++) view.draw(0.1)
  const stop = position.clone()
  view.draw(0.1)
  expect(position.distanceTo(stop)).toBeLessThan(0.01)
})

test('dragging a handle moves the road', async () => {
  const view = await mountTerrain(
    <Terrain height={0} size={40}>
      <DraggableRoad
        through={[
          [0, -15],
          [0, 0],
          [0, 15],
        ]}
      />
    </Terrain>,
    fromAbove(16),
  )
  await view.settle()
  const canvas = page.elementLocator(view.state.gl.domElement)
  const [x, y] = view.project([4, 1.2, 0])
  await userEvent.dragAndDrop(canvas, canvas, { sourcePosition: { x: 64, y: 64 }, targetPosition: { x, y } })
  await expect
    .poll(() => Math.max(...view.terrain.toJSON().layers[0].areas[0].path.map(([along]) => along)))
    .toBeCloseTo(4, 0)
})
