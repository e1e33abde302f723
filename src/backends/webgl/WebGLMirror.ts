import { HalfFloatType, WebGLRenderTarget, type Camera, type Scene, type WebGLRenderer } from 'three'
import { Mirror } from '../glsl/Mirror'

/** A mirror on `WebGLRenderer`. It reuses the shadow maps of the render that it is part of. */
export class WebGLMirror extends Mirror<WebGLRenderer> {
  readonly target = new WebGLRenderTarget(1, 1, { type: HalfFloatType })
  readonly rowDirection = 1

  protected render(scene: Scene, camera: Camera): void {
    const { renderer } = this
    const { xr, shadowMap, autoClear } = renderer
    const { enabled } = xr
    const { autoUpdate } = shadowMap
    const previousTarget = renderer.getRenderTarget()
    xr.enabled = shadowMap.autoUpdate = false
    renderer.autoClear = true
    renderer.setRenderTarget(this.target)
    renderer.render(scene, camera)
    renderer.setRenderTarget(previousTarget)
    renderer.autoClear = autoClear
    shadowMap.autoUpdate = autoUpdate
    xr.enabled = enabled
  }
}
