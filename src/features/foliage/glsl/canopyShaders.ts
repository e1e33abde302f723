import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { ShaderExtension } from '../../../backends/glsl/SharedShaders'
import type { RenderContext } from '../../../engine/RenderContext'
import { Canopy } from '../canopy/Canopy'
import canopyGlsl from './canopy.glsl?raw'
import paintGlsl from './paintCanopy.glsl?raw'
import { readTexels } from './readTexels'

const CANOPY: ShaderExtension = { define: 'CANOPY', after: [canopyGlsl, paintGlsl].join('\n'), hidesSun: true }

export function createCanopy(context: RenderContext): Canopy {
  const backend = glslOf(context)
  const { shaders } = backend
  return new Canopy(context, readTexels.bind(null, backend), (kinds) => {
    // Kinds come in fours, as the channels of the map do, so that another tree seldom needs another program.
    shaders.groundDefines.set('CANOPY_IMAGES', kinds > 0 && Math.ceil(kinds / 4))
    shaders.setExtension(CANOPY, kinds > 0)
  })
}
