import { Uniform, Vector2, Vector3, Vector4, type WebGLRenderer } from 'three'
import { DrawnGround } from '../streaming/DrawnGround'
import type { Viewpoint } from '../streaming/Viewpoint'
import { createNoiseTexture } from './noiseTexture'
import type { Viewer } from './Viewer'
import type { WindState } from './WindState'

const ANCHOR_STEP = 64
/** Every period at which the noise is read divides this. */
const ANCHOR_WRAP = 1024

/** What all the renderers of one terrain share: the view, the drawn ground and the uniforms of `field.glsl`. */
export class Field {
  readonly view: Viewpoint
  readonly ground = new DrawnGround()
  /** A point near the viewer from which the GPU's positions are measured, so that they stay precise far out. */
  readonly anchor = new Vector3()
  readonly uniforms

  constructor(
    readonly renderer: WebGLRenderer,
    private readonly viewer: Viewer,
    wind: WindState,
  ) {
    this.view = viewer.view
    this.uniforms = {
      ...wind.uniforms,
      fieldNoise: new Uniform(createNoiseTexture()),
      fieldAnchor: new Uniform(new Vector2()),
      fieldViewer: new Uniform(new Vector3()),
      fieldEye: new Uniform(new Vector4()),
      fieldView: new Uniform(new Vector4()),
    }
  }

  update(): void {
    const { view, anchor, uniforms } = this
    const { eye, forward } = this.viewer
    anchor.set(Math.round(view.x / ANCHOR_STEP) * ANCHOR_STEP, 0, Math.round(view.z / ANCHOR_STEP) * ANCHOR_STEP)
    uniforms.fieldAnchor.value.set(anchor.x % ANCHOR_WRAP, anchor.z % ANCHOR_WRAP)
    uniforms.fieldViewer.value.set(view.x - anchor.x, view.y, view.z - anchor.z)
    uniforms.fieldView.value.set(
      1 / (view.zoom * view.detail),
      Math.max(view.nearest / view.detail, 1e-3),
      view.biasX,
      view.biasZ,
    )
    if (view.zoom === Infinity) uniforms.fieldEye.value.set(-forward.x, -forward.y, -forward.z, 0)
    else uniforms.fieldEye.value.set(eye.x - anchor.x, eye.y, eye.z - anchor.z, 1)
  }

  dispose(): void {
    this.uniforms.fieldNoise.value.dispose()
  }
}
