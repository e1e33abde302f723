import { translateWithDaylight } from '../../../backends/webgpu/callDaylight'
import { deferred, tsl, type TslNode } from '../../../backends/webgpu/tsl'
import hazeGlsl from '../glsl/haze.frag.glsl?raw'
import functionGlsl from './haze.glsl?raw'

/** Three's node materials have the flags of the materials that they match. */
const LIT_FLAGS = ['isMeshStandardMaterial', 'isMeshLambertMaterial', 'isMeshPhongMaterial', 'isMeshToonMaterial']

/** Returns a node for `scene.fogNode`, which grades each material's colour and adds the haze to it. */
export function createHazeNode(): TslNode {
  return deferred((builder) => {
    const material = builder.material!
    const defines = {
      IS_LANDSCAPE: 'shaderSource' in material,
      RE_Direct: LIT_FLAGS.some((flag) => flag in material),
    }
    const glsl = functionGlsl.replace('#include <fog_fragment>', hazeGlsl)
    const color = tsl.vec4(tsl.output).toVar()
    translateWithDaylight(builder, glsl, { defines }).call('addHaze', color, tsl.positionView)
    return color
  })
}
