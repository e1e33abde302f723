import type { ShaderExtension } from '../../../backends/glsl/SharedShaders'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { RenderContext } from '../../../engine/RenderContext'

/** The shade itself is in the tiles, so shaders need only tell the sun from other lights. */
const STATIC_SHADOWS: ShaderExtension = { define: 'STATIC_SHADOWS', hidesSun: true }

export function enableStaticShadowShaders(context: RenderContext, isOn: boolean): void {
  glslOf(context).shaders.setExtension(STATIC_SHADOWS, isOn)
}
