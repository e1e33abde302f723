import { Color } from 'three'
import { saturate } from '../../core/scalar'

/** The mean colours of the default ground in linear light, as `bareGround.glsl` draws it. */
export const SOIL = /* @__PURE__ */ new Color(0.18, 0.13, 0.075)
const ROCK = /* @__PURE__ */ new Color(0.24, 0.22, 0.19)

/** Sets `target` to the colour of ground that no layer covers: soil, which gives way to rock from a slope of 35°. */
export function bareGroundColor(normalY: number, target: Color): Color {
  return target.lerpColors(SOIL, ROCK, saturate((0.82 - normalY) * 10))
}
