import type { Camera } from 'three'
import type { RenderContext } from '../../engine/RenderContext'
import { webglOf } from './WebGLBackend'

/** Points the shared uniforms at a camera. Each draw does so, since a mirror may have rendered since the last one. */
export function beforeDraw(context: RenderContext, camera: Camera): void {
  webglOf(context).shaders.shadowSpace.follow(camera)
  context.environment.setView(context.views.of(camera))
}
