import { advance, createRoot, extend } from '@react-three/fiber'
import { Terrain } from 'sward'
import * as THREE from 'three'
import { Entry } from '../stories/support/Entry'
import { countGlCalls } from '../test/support/countGlCalls'
import { countGpuCalls } from '../test/support/countGpuCalls'
import { skipDrawsOf } from './skipDraws.js'

extend(THREE)

export const WIDTH = 960
export const HEIGHT = 540

// A level camera exactly on a grid line makes SwiftShader give the ground the wrong depth.
const EYE_Z = 0.37
const FRAME_SECONDS = 1 / 60
const SHADOW_REACH = 40

function PlainLights({ shadows }) {
  return (
    <>
      <hemisphereLight args={['#cfe2ff', '#5a5236', 1]} />
      <directionalLight position={[60, 70, -40]} intensity={2.5} castShadow={shadows} shadow-mapSize={[2048, 2048]}>
        <orthographicCamera attach="shadow-camera" args={[-SHADOW_REACH, SHADOW_REACH, SHADOW_REACH, -SHADOW_REACH]} />
      </directionalLight>
    </>
  )
}

/** Returns the `gl` prop and the package's entry for 'webgl', 'webgpu' or 'fallback'. */
async function loadRenderer(name, counter) {
  if (name === 'webgl') return { gl: { antialias: false, preserveDrawingBuffer: true } }
  const [entry, { WebGPURenderer }] = await Promise.all([import('sward/webgpu'), import('three/webgpu')])
  const options = { antialias: false, forceWebGL: name === 'fallback', device: await counter?.requestDevice?.() }
  async function gl(props) {
    const renderer = await new WebGPURenderer({ ...props, ...options }).init()
    if (name === 'webgpu' && !renderer.backend.isWebGPUBackend) throw new Error('This browser has no WebGPU.')
    return renderer
  }
  return { gl, entry }
}

/** A lit terrain on a canvas of its own, which draws only when asked. */
export class Stage {
  #time = 0
  #skipsDraws = false

  /** Resolves once everything that a standing person sees has been drawn. */
  static async open(scene) {
    const stage = await Stage.mount(scene)
    await stage.terrain.settled()
    await stage.look({ height: 1.7, degreesDown: 0 })
    return stage
  }

  /** Resolves as soon as the terrain has a handle. Counting the GPU's calls takes time, so it can be left out. */
  static async mount({ terrainProps, children, lights, isCounted = true, ...options }) {
    const { far = 5000, background = '#a9c8e8', shadows = false, x = 0, renderer = 'webgl' } = options
    const stage = new Stage()
    stage.canvas = document.body.appendChild(document.createElement('canvas'))
    // The page would show a WebGPU canvas anew after each frame, on the same cores that are being timed.
    stage.canvas.hidden = renderer !== 'webgl'
    if (isCounted) stage.counter = renderer === 'webgpu' ? countGpuCalls() : countGlCalls(stage.canvas)
    const { gl, entry } = await loadRenderer(renderer, stage.counter)
    stage.camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.1, far)
    stage.camera.position.set(x, 1.7, EYE_Z)

    stage.root = await createRoot(stage.canvas).configure({
      size: { width: WIDTH, height: HEIGHT, top: 0, left: 0 },
      dpr: 1,
      frameloop: 'never',
      camera: stage.camera,
      shadows: shadows && 'percentage',
      gl,
    })
    stage.terrain = await new Promise((resolve) => {
      stage.store = stage.root.render(
        <Entry value={entry}>
          <color attach="background" args={[background]} />
          {lights ?? <PlainLights shadows={shadows} />}
          <Terrain {...terrainProps} ref={(handle) => void (handle && resolve(handle))}>
            {children}
          </Terrain>
        </Entry>,
      )
    })
    const state = stage.store.getState()
    skipDrawsOf(state.gl, (scene) => stage.#skipsDraws && scene === state.scene)
    return stage
  }

  /** Looks along −Z from a height above the ground. */
  standOnGround({ height, degreesDown }) {
    this.camera.position.y = this.terrain.heightAt(this.camera.position.x, EYE_Z) + height
    this.camera.rotation.set(-THREE.MathUtils.degToRad(degreesDown), 0, 0)
    this.camera.updateMatrixWorld()
  }

  /** Takes that view, and waits for it. */
  async look(view) {
    this.standOnGround(view)
    await this.terrain.settled()
    // A long step, so that whatever fades in has finished.
    this.draw(1)
    await this.terrain.settled()
    this.draw()
  }

  draw(seconds = FRAME_SECONDS) {
    const state = this.store.getState()
    // WebGPURenderer draws shadows once in each of its own frames, which follow the display's.
    state.gl.updateFrame?.()
    advance((this.#time += seconds), false, state)
  }

  /**
   * Leaves the scene and its shadows unrasterised, since here that would take the same cores as the rest. Uploads, all
   * JavaScript, the counts and whatever Sward paints into textures stay.
   */
  skipDraws(isOn = true) {
    this.#skipsDraws = isOn
  }

  countFrame() {
    return this.counter.during(() => this.draw())
  }

  /** RGBA, bottom row first. Reading waits for every draw before it to finish. */
  readPixels(width = WIDTH, height = HEIGHT) {
    const gl = this.store.getState().gl.getContext()
    if (!gl.readPixels) {
      const pen = new OffscreenCanvas(width, height).getContext('2d')
      pen.setTransform(1, 0, 0, -1, 0, HEIGHT)
      pen.drawImage(this.canvas, 0, 0)
      return pen.getImageData(0, 0, width, height).data
    }
    const pixels = new Uint8Array(width * height * 4)
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
    return pixels
  }

  screenshot() {
    return this.canvas.toDataURL('image/png')
  }

  close() {
    this.root.unmount()
    this.canvas.remove()
  }
}
