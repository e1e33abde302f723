import type { WaterDescription } from '../../core/description/types'
import { kindOf, nameWaters } from '../../core/water/waterSchema'
import { parseColor } from '../../engine/plants/colors'
import { DEFAULT_LOOKS } from '../../core/water/defaultLooks'

/** Red, green, blue and clarity; then the ripples, the foam, and the strength of the longest waves. */
export type WaterLook = number[]
export const LOOK_LENGTH = 7

export function waterLooks(waters: readonly WaterDescription[]): WaterLook[] {
  return nameWaters(waters).map((water) => {
    const kind = kindOf(water)
    const { color = DEFAULT_LOOKS[kind].color, clarity = DEFAULT_LOOKS[kind].clarity, ripples = 1, foam = 1 } = water
    const { r, g, b } = parseColor(color, `the color of the water "${water.name}"`)
    return [r, g, b, clarity, ripples, foam, kind === 'sea' ? 1 : 0]
  })
}
