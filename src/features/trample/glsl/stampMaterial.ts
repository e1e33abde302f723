import { CustomBlending, MaxEquation, ShaderMaterial, type Material } from 'three'
import fragmentShader from './stamp.frag.glsl?raw'
import vertexShader from './stamp.vert.glsl?raw'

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
