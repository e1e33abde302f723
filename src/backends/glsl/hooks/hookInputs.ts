import { Matrix4, type IUniform } from 'three'
import type { RenderContext } from '../../../engine/RenderContext'
import inputsGlsl from '../chunks/hookInputs.glsl?raw'
import { readOnlyUniform } from './uniformTypes'

/**
 * `HOOK_FAR_ALONG` is the height along the blades that distant grass is coloured as. It matches `TURF_RISE` in
 * `turf.glsl`.
 */
export const INPUTS_GLSL = `#define HOOK_FAR_ALONG 0.6\n${inputsGlsl}`

/** The uniforms of `hookInputs.glsl`. */
export function inputUniforms({ environment: { anchor, wind }, root }: RenderContext): Record<string, IUniform> {
  const space = new Matrix4()
  return {
    hookSpace: readOnlyUniform(() => space.makeTranslation(anchor).premultiply(root.matrix)),
    hookTime: readOnlyUniform(() => wind.props.time ?? wind.seconds),
  }
}
