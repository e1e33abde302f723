import { advance, createRoot, extend } from '@react-three/fiber'
import { Terrain } from 'sward'
import * as THREE from 'three'
import { countGlCalls } from '../test/support/countGlCalls'

extend(THREE)

export const WIDTH = 960
export const HEIGHT = 540

// A level camera exactly on a grid line makes SwiftShader give the ground the wrong depth.
const EYE_Z = 0.37
const FRAME_SECONDS = 1 / 60
const SHADOW_REACH = 40
const DRAW_CALLS = ['drawElements', 'drawArrays', 'drawElementsInstanced', 'drawArraysInstanced', 'clear']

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

/** A lit terrain on a canvas of its own, which draws only when asked. */
export class Stage {
  #time = 0
  #skipsDraws = false
  #isSkipping = false

  /** Resolves once everything that a standing person sees has been drawn. */
  static async open(scene) {
    const stage = await Stage.mount(scene)
    await stage.terrain.settled()
    await stage.look({ height: 1.7, degreesDown: 0 })
    return stage
  }

  /** Resolves as soon as the terrain has a handle. Counting WebGL's calls takes time, so it can be left out. */
  static async mount({ terrainProps, children, lights, isCounted = true, ...options }) {
    const { far = 5000, background = '#a9c8e8', shadows = false, x = 0 } = options
    const stage = new Stage()
    stage.canvas = document.body.appendChild(document.createElement('canvas'))
    stage.#interceptDraws()
    if (isCounted) stage.counter = countGlCalls(stage.canvas)
    stage.camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.1, far)
    stage.camera.position.set(x, 1.7, EYE_Z)

    stage.root = await createRoot(stage.canvas).configure({
      size: { width: WIDTH, height: HEIGHT, top: 0, left: 0 },
      dpr: 1,
      frameloop: 'never',
      camera: stage.camera,
      shadows: shadows && 'percentage',
      gl: { antialias: false, preserveDrawingBuffer: true },
    })
    stage.terrain = await new Promise((resolve) => {
      stage.store = stage.root.render(
        <>
          <color attach="background" args={[background]} />
          {lights ?? <PlainLights shadows={shadows} />}
          <Terrain {...terrainProps} ref={(handle) => void (handle && resolve(handle))}>
            {children}
          </Terrain>
        </>,
      )
    })
    stage.#interceptRenders()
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
    advance((this.#time += seconds), false, this.store.getState())
  }

  /**
   * Leaves the scene and its shadows unrasterised, since here that would take the same cores as the rest. Uploads, all
   * JavaScript, the counts and whatever Sward paints into textures stay.
   */
  skipDraws(isOn = true) {
    this.#skipsDraws = isOn
  }

  /** Call it before the counter wraps the context, which then counts the skipped draws too. */
  #interceptDraws() {
    const { canvas } = this
    canvas.getContext = (...args) => {
      const gl = HTMLCanvasElement.prototype.getContext.apply(canvas, args)
      for (const name of DRAW_CALLS.filter((name) => !Object.hasOwn(gl, name))) {
        const draw = gl[name].bind(gl)
        gl[name] = (...values) => this.#isSkipping || draw(...values)
      }
      return gl
    }
  }

  #interceptRenders() {
    const { gl: renderer, scene } = this.store.getState()
    const { render } = renderer
    renderer.render = (object, camera) => {
      const wasSkipping = this.#isSkipping
      this.#isSkipping = this.#skipsDraws && object === scene
      render.call(renderer, object, camera)
      this.#isSkipping = wasSkipping
    }
  }

  countFrame() {
    return this.counter.during(() => this.draw())
  }

  /** RGBA, bottom row first. Reading waits for every draw before it to finish. */
  readPixels(width = WIDTH, height = HEIGHT) {
    const gl = this.store.getState().gl.getContext()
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
