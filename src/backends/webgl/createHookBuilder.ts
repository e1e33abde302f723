import type { WebGLRenderer } from 'three'
import type { RenderContext } from '../../engine/RenderContext'
import { checkHooks } from '../glsl/hooks/checkHooks'
import { GlslHookBuilder } from '../glsl/hooks/GlslHookBuilder'

export function createHookBuilder(context: RenderContext, renderer: WebGLRenderer): GlslHookBuilder {
  const gl = renderer.getContext() as WebGL2RenderingContext
  return new GlslHookBuilder(context, (code, plant) => checkHooks(gl, code, plant))
}
