import { _roots } from '@react-three/fiber'
import { WebGLRenderer } from 'three'
import { vi } from 'vitest'
import { countGlCalls } from './countGlCalls'
import { countGpuCalls } from './countGpuCalls'
import { shareContext } from './sharedContext'

export type RendererName = 'webgl' | 'webgpu' | 'fallback'

/** Fiber unmounts the canvas's children a little after the canvas. */
const unmounted = (canvas) => vi.waitUntil(() => !_roots.has(canvas), { timeout: 30_000, interval: 1 })

function createWebGPURenderer(props, antialias: boolean, forceWebGL: boolean) {
  const counter = forceWebGL ? countGlCalls(props.canvas) : countGpuCalls()
  async function create() {
    const { WebGPURenderer } = await import('three/webgpu')
    const device = forceWebGL ? undefined : await counter.requestDevice()
    return new WebGPURenderer({ ...props, antialias, forceWebGL, device }).init()
  }
  const renderer = create()
  async function release() {
    await unmounted(props.canvas)
    ;(await renderer).backend.device?.destroy()
  }
  return { renderer, counter, release }
}

/**
 * A renderer for fiber's `gl` prop, whose calls are counted and whose pixels can be read at any time. Await `release`
 * after the canvas has unmounted.
 */
export function createTestRenderer(props, { antialias = false, ownContext = false, renderer: name = 'webgl' }) {
  if (name !== 'webgl') return createWebGPURenderer(props, antialias, name === 'fallback')
  const { canvas } = props
  const returnContext = ownContext ? undefined : shareContext(canvas, antialias)
  const counter = countGlCalls(canvas)
  const renderer = new WebGLRenderer({ ...props, antialias, preserveDrawingBuffer: true })
  if (!returnContext) return { renderer, counter, release() {} }

  // Fiber ends the context of a canvas that has left the page.
  const { forceContextLoss } = renderer
  renderer.forceContextLoss = () => canvas.isConnected && forceContextLoss()

  async function release() {
    await unmounted(canvas)
    renderer.resetState()
    returnContext()
  }
  return { renderer, counter, release }
}
