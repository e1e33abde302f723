import { advance, Canvas, type CanvasProps, type RootState } from '@react-three/fiber'
import { render } from '@testing-library/react'
import { cloneElement, StrictMode, Suspense, useEffect, type ReactElement, type ReactNode } from 'react'
import type { TerrainHandle } from 'sward'
import { PerspectiveCamera, Vector3, type OrthographicCamera } from 'three'
import { onTestFinished, vi } from 'vitest'
import type { GlCounter } from './countGlCalls'
import { createTestRenderer, type RendererName } from './createTestRenderer'
import { Boundary } from './Boundary'
import { Picture } from './Picture'

type Triple = [x: number, y: number, z: number]
/** A `<Terrain>`, or a function that puts the ref on one anywhere in its JSX. */
export type Content = ReactElement | ((ref: (terrain: TerrainHandle | null) => void) => ReactNode)

export interface MountOptions extends Pick<CanvasProps, 'frameloop' | 'shadows'> {
  size?: [width: number, height: number]
  camera?: PerspectiveCamera | OrthographicCamera
  eye?: Triple
  target?: Triple
  /** In place of the sun and the sky light. */
  lights?: ReactNode
  background?: string
  antialias?: boolean
  /** A new WebGL context that shows in the page, for a test that loses it. Its shaders are compiled anew. */
  ownContext?: boolean
  /** 'webgpu' and 'fallback' are the two back ends of WebGPURenderer, and need content from 'sward/webgpu'. */
  renderer?: RendererName
}

const LIGHTS = (
  <>
    <hemisphereLight args={['white', '#555', 1.2]} />
    <directionalLight position={[30, 50, 20]} intensity={2} />
  </>
)

function OnCommit({ call }) {
  useEffect(() => void call())
  return null
}

/** Collects console errors until the test ends. Three reports failed shaders and WebGPU's errors there. */
export function captureConsoleErrors(): string[] {
  const errors: string[] = []
  const spy = vi.spyOn(console, 'error').mockImplementation((...parts) => errors.push(parts.join(' ')))
  const report = (event: ErrorEvent) => errors.push(event.message)
  window.addEventListener('error', report)
  onTestFinished(() => {
    spy.mockRestore()
    window.removeEventListener('error', report)
  })
  return errors
}

/**
 * Mounts JSX in a real canvas under StrictMode, on magenta, with no tone mapping and by default no antialiasing. It
 * resolves once the content has committed or failed, and unmounts when the test ends.
 *
 *     const view = await mountTerrain(<Terrain height={0}><GrassLayer color="red" /></Terrain>)
 *     expect((await view.settle()).share(isRed)).toBeGreaterThan(0.3)
 */
export async function mountTerrain(content: Content, options: MountOptions = {}) {
  const { size: [width, height] = [160, 90], lights = LIGHTS, background = 'magenta' } = options
  const { frameloop = 'never', shadows, camera = new PerspectiveCamera(50, width / height, 0.1, 300) } = options
  const container = document.body.appendChild(document.createElement('div'))
  Object.assign(container.style, { position: 'fixed', left: 0, top: 0, width: `${width}px`, height: `${height}px` })
  let getState: () => RootState
  let onOutcome = () => {}
  let made: ReturnType<typeof createTestRenderer>
  let seconds = 0

  const view = {
    camera,
    terrain: undefined as TerrainHandle,
    gl: undefined as GlCounter,
    consoleErrors: captureConsoleErrors(),
    /** What has reached the error boundary around the canvas. */
    error: undefined as Error | undefined,
    get state() {
      return getState()
    },
    look(eye: Triple, target: Triple) {
      camera.position.set(...eye)
      camera.lookAt(...target)
      camera.updateMatrixWorld()
    },
    /** The pixel in which a point of the world is drawn. */
    project(point: Triple): [x: number, y: number] {
      const { x, y } = new Vector3(...point).project(camera)
      return [((x + 1) / 2) * width, ((1 - y) / 2) * height]
    },
    /** Runs one frame, `delta` seconds after the last. */
    draw(delta = 0): Picture {
      // WebGPURenderer draws shadows once in each of its own frames, which follow the display's.
      getState().gl.updateFrame?.()
      advance((seconds += delta), false, getState())
      return new Picture(getState().gl.getContext())
    },
    /** Waits for all that is in view, and draws it. */
    async settle(): Promise<Picture> {
      await view.terrain.settled()
      return view.draw()
    },
    /** Waits until the GPU has run all that was drawn. WebGPU's errors reach `consoleErrors` only by then. */
    async finish() {
      await getState().gl.backend?.device?.queue.onSubmittedWorkDone()
    },
    /** Renders other content, and waits for it to commit or fail. */
    update: (next: Content) => outcomeOf(() => root.rerender(tree(next))),
    /** Waits for an error to reach the boundary. */
    failure: () => vi.waitUntil(() => view.error, { timeout: 30_000, interval: 10 }),
    unmount() {
      root.unmount()
      container.remove()
    },
  }

  function outcomeOf(action: () => void) {
    return new Promise<void>((resolve) => {
      onOutcome = resolve
      action()
    })
  }
  function createRenderer(props) {
    made ??= createTestRenderer(props, options)
    view.gl = made.counter
    return made.renderer
  }
  function fail(error: Error) {
    view.error = error
    onOutcome()
  }
  const ref = (terrain: TerrainHandle | null) => void (view.terrain = terrain ?? view.terrain)
  const settings = { camera, frameloop, shadows, dpr: 1, flat: true, gl: createRenderer }
  const tree = (shown: Content) => (
    <StrictMode>
      <Boundary onError={fail}>
        <Canvas {...settings} onCreated={(state) => (getState = state.get)}>
          <color attach="background" args={[background]} />
          {lights}
          <Suspense>
            {typeof shown === 'function' ? shown(ref) : cloneElement(shown, { ref })}
            <OnCommit call={() => onOutcome()} />
          </Suspense>
        </Canvas>
      </Boundary>
    </StrictMode>
  )

  // Off the ground's grid: software WebGL misplaces a vertex that lies exactly in the camera's plane.
  view.look(options.eye ?? [0.13, 1.7, 0.37], options.target ?? [0.13, 0, -10])
  let root: ReturnType<typeof render>
  onTestFinished(() => (view.unmount(), made?.release()))
  await outcomeOf(() => (root = render(tree(content), { container })))
  return view
}

export type TerrainView = Awaited<ReturnType<typeof mountTerrain>>
