import { CustomBlending, MaxEquation, type Material } from 'three'
import type { ShaderExtension } from '../../../backends/glsl/SharedShaders'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { RenderContext } from '../../../engine/RenderContext'
import fragmentShader from './stamp.frag.glsl?raw'
import vertexShader from './stamp.vert.glsl?raw'
import glsl from './trample.glsl?raw'

const TRAMPLED: ShaderExtension = { define: 'TRAMPLED', glsl }

export function enableTrampleShaders(context: RenderContext): void {
  glslOf(context).shaders.setExtension(TRAMPLED, true)
}

/** Draws the steps of trails, keeping the hardest press where they overlap. */
export function createStampMaterial(context: RenderContext): Material {
  return glslOf(context).createPassMaterial({
    vertexShader,
    fragmentShader,
    blending: CustomBlending,
    blendEquation: MaxEquation,
    depthTest: false,
  })
}
