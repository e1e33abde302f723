import { render } from '@testing-library/react'
import { onTestFinished, vi } from 'vitest'
import { TerrainEngine } from '../../src/engine/TerrainEngine'
import { CanvasOverrides } from '../../stories/support'
import { createTestRenderer } from './createTestRenderer'

/** Renders a story on a small canvas that draws only when told to. `canvas` holds further props for it. */
export function mountStory(story, canvas, renderOptions?) {
  // A story hands out no ref, so its terrains are caught as they start.
  const start = vi.spyOn(TerrainEngine.prototype, 'start')
  let getState, made
  const gl = (props) => (made ??= createTestRenderer(props, {})).renderer
  const props = { frameloop: 'never', dpr: 1, gl, ...canvas, onCreated: (state) => (getState = state.get) }
  const { unmount, container } = render(<CanvasOverrides value={props}>{story}</CanvasOverrides>, renderOptions)
  onTestFinished(() => {
    unmount()
    start.mockRestore()
    return made?.release()
  })
  return { container, started: () => start.mock.contexts, state: () => getState?.() }
}
