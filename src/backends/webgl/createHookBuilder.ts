import type { RenderContext } from '../../engine/RenderContext'
import { checkHooks } from '../glsl/hooks/checkHooks'
import { GlslHookBuilder } from '../glsl/hooks/GlslHookBuilder'
import { webglOf } from './WebGLBackend'

export function createHookBuilder(context: RenderContext): GlslHookBuilder {
  const gl = webglOf(context).renderer.getContext() as WebGL2RenderingContext
  return new GlslHookBuilder(context, (code, plant) => checkHooks(gl, code, plant))
}
