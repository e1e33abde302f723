import type { ShaderExtension } from '../../../backends/webgl/SharedShaders'
import { webglOf } from '../../../backends/webgl/WebGLBackend'
import type { RenderContext } from '../../../engine/RenderContext'
import glsl from './cloudShadows.glsl?raw'

const CLOUDS: ShaderExtension = { define: 'CLOUDS', glsl, hidesSun: true }

export function enableCloudShaders(context: RenderContext, isOn: boolean): void {
  webglOf(context).shaders.setExtension(CLOUDS, isOn)
}
