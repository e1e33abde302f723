import { DoubleSide, ShaderMaterial, UniformsLib, UniformsUtils, type IUniform } from 'three'
import fieldGlsl from '../glsl/field.glsl?raw'
import thinningGlsl from '../glsl/thinning.glsl?raw'
import tintGlsl from '../glsl/tint.glsl?raw'
import turfGlsl from '../glsl/turf.glsl?raw'
import vertexLightGlsl from '../glsl/vertexLight.glsl?raw'
import recordGlsl from './bladeRecord.glsl?raw'
import fragmentShader from './blades.frag.glsl?raw'
import bladesGlsl from './blades.vert.glsl?raw'
import type { Form } from './ChunkMesh'

/** A strip that ends in a point. Each vertex is how far up the blade it is, and on which side. */
export function bladeForm(segments: number): Form {
  const vertices = []
  const indices = []
  for (let row = 0; row < segments; row++) {
    vertices.push(row / segments, -1, row / segments, 1)
    indices.push(2 * row, 2 * row + 1, 2 * row + 2)
    if (row < segments - 1) indices.push(2 * row + 2, 2 * row + 1, 2 * row + 3)
  }
  return { vertices: [...vertices, 1, 0], indices }
}

export function createBladeMaterial(uniforms: Record<string, IUniform>): ShaderMaterial {
  return new ShaderMaterial({
    name: 'Sward blades',
    uniforms: { ...UniformsUtils.merge([UniformsLib.lights, UniformsLib.fog]), ...uniforms },
    vertexShader: [
      '#include <common>',
      fieldGlsl,
      turfGlsl,
      tintGlsl,
      thinningGlsl,
      vertexLightGlsl,
      recordGlsl,
      bladesGlsl,
    ].join('\n'),
    fragmentShader,
    side: DoubleSide,
    lights: true,
    fog: true,
    clipping: true,
    // Another material would read the vertices as positions.
    allowOverride: false,
  })
}
