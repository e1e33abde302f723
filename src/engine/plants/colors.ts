import { Color } from 'three'
import type { ColorValue, LookProps } from '../../core/description/types'

const CSS_COLOR = /^(#([\da-f]{3}|[\da-f]{6})|(rgb|hsl)a?\([\d\s.,%]+\))$/i

/** Parses a colour. It throws for an unknown one, where three would only warn and draw white. */
export function parseColor(value: ColorValue, label: string): Color {
  if (typeof value === 'number' || CSS_COLOR.test(value) || value.toLowerCase() in Color.NAMES) return new Color(value)
  throw new Error(`Sward: ${label} is "${value}", which is not a colour. Use one such as '#5a8f3c' or 'olive'.`)
}

/** Returns the colours of a `tint`: one colour, or the stops of a gradient. */
export function parseTint(tint: LookProps['tint'] = 0xffffff, owner: string): Color[] {
  const gradient = typeof tint !== 'object' ? [tint] : 'gradient' in tint ? tint.gradient : tint
  return gradient.map((value) => parseColor(value, `the tint of "${owner}"`))
}
