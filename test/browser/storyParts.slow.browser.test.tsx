import { Terrain, WalkControls } from 'sward'
import { expect, onTestFinished, test } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { DraggableRoad } from '../../stories/parts/DraggableRoad'
import { useOuterKeys } from '../../stories/support/useOuterKeys'
import { mountTerrain } from '../support/mountTerrain'
import { fromAbove } from './keys'

function OuterKeys() {
  useOuterKeys()
  return null
}

test('keys walk while the page around the frame still has the focus, unless they are typed into a box', async () => {
  const view = await mountTerrain(
    <Terrain height={0} size={40}>
      <WalkControls start={[0, 0]} yaw={0} />
      <OuterKeys />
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
