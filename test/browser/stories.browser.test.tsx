import { advance } from '@react-three/fiber'
import { render } from '@testing-library/react'
import { StrictMode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { TerrainEngine } from '../../src/render/TerrainEngine'
import { CanvasOverrides } from '../../stories/support'
import { captureConsoleErrors } from '../support/mountTerrain'
import { Picture } from '../support/Picture'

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
  // A story hands out no ref, so its terrains are caught as they start.
  const start = vi.spyOn(TerrainEngine.prototype, 'start')
  let getState
  const canvas = {
    frameloop: 'never',
    dpr: 1,
    style: { width: 96, height: 54 },
    gl: { antialias: false, preserveDrawingBuffer: true },
    onCreated: (state) => (getState = state.get),
  } as const
  const { unmount } = render(
    <StrictMode>
      <CanvasOverrides value={canvas}>
        <Story {...args} />
      </CanvasOverrides>
    </StrictMode>,
  )
  onTestFinished(() => {
    unmount()
    start.mockRestore()
  })

  await vi.waitUntil(() => errors.length > 0 || (getState && start.mock.calls.length > 0), { timeout: 60_000 })
  expect(errors).toEqual([])
  const engines = [...new Set(start.mock.contexts)]
  await Promise.all(engines.map((engine) => engine.settling.wait()))
  advance(0, false, getState())

  const colors = new Set(new Picture(getState().gl.getContext()).pixels().map(({ color }) => color.join()))
  expect(colors.size).toBeGreaterThan(100)
  expect(Math.max(...engines.map((engine) => engine.scenery.stats().plants))).toBeGreaterThan(0)
  expect(errors).toEqual([])
})
