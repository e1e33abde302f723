import { CustomBlending, MaxEquation, ShaderMaterial, type Material } from 'three'
import type { ShaderExtension } from '../../../backends/webgl/SharedShaders'
import { webglOf } from '../../../backends/webgl/WebGLBackend'
import type { RenderContext } from '../../../engine/RenderContext'
import fragmentShader from './stamp.frag.glsl?raw'
import vertexShader from './stamp.vert.glsl?raw'
import glsl from './trample.glsl?raw'

const TRAMPLED: ShaderExtension = { define: 'TRAMPLED', glsl }

export function enableTrampleShaders(context: RenderContext): void {
  webglOf(context).shaders.setExtension(TRAMPLED, true)
}

/** Draws the steps of trails, keeping the hardest press where they overlap. */
export function createStampMaterial(): Material {
  return new ShaderMaterial({
    vertexShader,
    fragmentShader,
    blending: CustomBlending,
    blendEquation: MaxEquation,
    depthTest: false,
  })
}
