import { _roots } from '@react-three/fiber'
import { WebGLRenderer } from 'three'
import { vi } from 'vitest'
import { countGlCalls } from './countGlCalls'
import { shareContext } from './sharedContext'

/**
 * A renderer for fiber's `gl` prop, whose calls are counted and whose pixels can be read at any time. Await `release`
 * after the canvas has unmounted.
 */
export function createTestRenderer(props, { antialias = false, ownContext = false }) {
  const { canvas } = props
  const returnContext = ownContext ? undefined : shareContext(canvas, antialias)
  const counter = countGlCalls(canvas)
  const renderer = new WebGLRenderer({ ...props, antialias, preserveDrawingBuffer: true })
  if (!returnContext) return { renderer, counter, release() {} }

  // Fiber ends the context of a canvas that has left the page.
  const { forceContextLoss } = renderer
  renderer.forceContextLoss = () => canvas.isConnected && forceContextLoss()

  async function release() {
    // Fiber unmounts the canvas's children a little after the canvas.
    await vi.waitUntil(() => !_roots.has(canvas), { timeout: 30_000, interval: 1 })
    renderer.resetState()
    returnContext()
  }
  return { renderer, counter, release }
}
