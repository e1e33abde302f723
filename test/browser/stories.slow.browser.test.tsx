import { advance } from '@react-three/fiber'
import { Terrain } from 'sward'
import { expect, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { DraggableRoad } from '../../stories/parts/DraggableRoad'
import { Walker } from '../../stories/support'
import { mountStory } from '../support/mountStory'
import { captureConsoleErrors, mountTerrain } from '../support/mountTerrain'
import { Picture } from '../support/Picture'
import { fromAbove } from './keys'

const files = import.meta.glob('../../stories/**/*.stories.tsx', { eager: true })
const stories = Object.values(files).flatMap(({ default: meta, ...exported }) =>
  Object.entries(exported).map(([name, story]) => ({
    name: `${meta.title}: ${name}`,
    ...meta,
    ...story,
    args: { ...meta.args, ...story.args },
  })),
)

test.for(stories)('the story $name draws its plants with no console error', async ({ render: Story, args }) => {
  const errors = captureConsoleErrors()
  const { started, state } = mountStory(
    <Story {...args} />,
    { style: { width: 96, height: 54 }, gl: { antialias: false, preserveDrawingBuffer: true } },
    { reactStrictMode: true },
  )

  await vi.waitUntil(() => errors.length > 0 || (state() && started().length > 0), { timeout: 60_000 })
  expect(errors).toEqual([])
  const engines = [...new Set(started())]
  await Promise.all(engines.map((engine) => engine.settling.wait()))
  advance(0, false, state())

  const colors = new Set(new Picture(state().gl.getContext()).pixels().map(({ color }) => color.join()))
  expect(colors.size).toBeGreaterThan(100)
  expect(Math.max(...engines.map((engine) => engine.scenery.stats().plants))).toBeGreaterThan(0)
  expect(errors).toEqual([])
})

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
