import type { Camera } from 'three'
import type { RenderContext } from '../../engine/RenderContext'
import { glslOf } from './GlslBackend'

/** Points the shared uniforms at a camera. Each draw does so, since a mirror may have rendered since the last one. */
export function beforeDraw(context: RenderContext, camera: Camera): void {
  glslOf(context).setCamera(camera)
  context.environment.setView(context.views.of(camera))
}
