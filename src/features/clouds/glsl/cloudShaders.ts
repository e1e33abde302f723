import type { ShaderExtension } from '../../../backends/glsl/SharedShaders'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { RenderContext } from '../../../engine/RenderContext'
import glsl from './cloudShadows.glsl?raw'

const CLOUDS: ShaderExtension = { define: 'CLOUDS', glsl, hidesSun: true }

export function enableCloudShaders(context: RenderContext, isOn: boolean): void {
  glslOf(context).shaders.setExtension(CLOUDS, isOn)
}
