import { Color } from 'three'
import type { ColorValue, LookProps } from '../../core/description/types'

const CSS_COLOR = /^(#([\da-f]{3}|[\da-f]{6})|(rgb|hsl)a?\([\d\s.,%]+\))$/

/** Parses a colour. It throws `problem` for one that three cannot read, and would draw as white. */
function readColor(value: ColorValue, problem: string): Color {
  const style = String(value).toLowerCase()
  const color = new Color(NaN, 0, 0)
  if (typeof value === 'number') return color.setHex(value)
  // Three leaves the colour unchanged for a notation that it does not know, such as rgb(90 140 60).
  if (CSS_COLOR.test(style) || Object.hasOwn(Color.NAMES, style)) color.setStyle(style)
  if (Number.isNaN(color.r)) throw new Error(`Sward: ${problem}.`)
  return color
}

/** `label` names the prop in the error. */
export function parseColor(value: ColorValue, label: string): Color {
  return readColor(value, `${label} is "${value}", which is not a colour. Use one such as '#5a8f3c' or 'olive'`)
}

/** Returns the autumn colour that a plant's `season` prop gives, or undefined if it gives none. */
export function parseAutumnColor(season: LookProps['season'], owner: string | undefined): Color | undefined {
  if (season === undefined || season === false || season === 'evergreen' || season === 'deciduous') return undefined
  const remedy = "Use 'evergreen', 'deciduous', false, or an autumn colour such as '#c0392b'"
  return readColor(season, `the season of "${owner}" is "${season}". ${remedy}`)
}

/** Returns the colours of a `tint`: one colour, or the stops of a gradient. */
export function parseTint(tint: LookProps['tint'] = 0xffffff, owner: string): Color[] {
  const gradient = typeof tint !== 'object' ? [tint] : 'gradient' in tint ? tint.gradient : tint
  return gradient.map((value) => parseColor(value, `the tint of "${owner}"`))
}

/** Sets `target` to the colour at a position from 0 to 1 along a gradient with evenly spaced stops. */
export function sampleGradient(stops: readonly Color[], position: number, target: Color): Color {
  const place = position * (stops.length - 1)
  return target.lerpColors(stops[Math.floor(place)], stops[Math.ceil(place)], place % 1)
}
