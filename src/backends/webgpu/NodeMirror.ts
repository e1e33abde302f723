import { HalfFloatType, RenderTarget, type Camera, type Scene } from 'three'
import { RendererUtils, type WebGPURenderer } from 'three/webgpu'
import { Mirror } from '../glsl/Mirror'

/** A mirror on `WebGPURenderer`. */
export class NodeMirror extends Mirror<WebGPURenderer> {
  readonly target = new RenderTarget(1, 1, { type: HalfFloatType })
  readonly rowDirection = -1
  private readonly saved = {} as ReturnType<typeof RendererUtils.saveRendererState>

  protected render(scene: Scene, camera: Camera): void {
    const { renderer, saved } = this
    RendererUtils.resetRendererState(renderer, saved)
    renderer.setClearColor(saved.clearColor, saved.clearAlpha)
    renderer.setRenderTarget(this.target)
    renderer.render(scene, camera)
    RendererUtils.restoreRendererState(renderer, saved)
  }
}
