import type { ShaderExtension } from '../../../backends/glsl/SharedShaders'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { RenderContext } from '../../../engine/RenderContext'
import grassGlsl from './grass.vert.glsl?raw'
import groundGlsl from './ground.frag.glsl?raw'
import plantFragmentGlsl from './plant.frag.glsl?raw'
import plantGlsl from './plant.glsl?raw'
import plantVertexGlsl from './plant.vert.glsl?raw'
import seasonGlsl from './season.glsl?raw'
import snowGlsl from './snow.glsl?raw'

// Three defines `attribute` in vertex shaders alone.
const SEASON: ShaderExtension = {
  define: 'SEASON',
  glsl: seasonGlsl,
  after: [snowGlsl, '#ifdef attribute', plantGlsl, plantVertexGlsl, grassGlsl, '#endif'].join('\n'),
  fragment: ['#ifdef HAS_SURFACE', groundGlsl, '#else', plantGlsl, plantFragmentGlsl, '#endif'].join('\n'),
}

export function enableSeasonShaders(context: RenderContext, isOn: boolean): void {
  glslOf(context).shaders.setExtension(SEASON, isOn)
}
