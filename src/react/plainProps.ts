import type { Color } from 'three'
import { withoutUndefined } from '../core/description/defaults'

const COLOR_PROPS = ['color', 'tipColor', 'tint', 'gradient']

/** Lets colour props take three's `Color` as well. */
export type WithThreeColors<Props> = {
  [Key in keyof Props]: Key extends 'color' | 'tipColor' | 'tint' | 'emissive' ? Props[Key] | Color : Props[Key]
}

function plainColor(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plainColor)
  if (typeof value !== 'object' || value === null) return value
  return 'isColor' in value ? `#${(value as Color).getHexString()}` : plainProps(value)
}

/** Turns props into plain data. Colours become strings, and undefined props are dropped so that defaults apply. */
export function plainProps<Props extends object>(props: WithThreeColors<Props>): Props {
  const entries = Object.entries(withoutUndefined(props)).map(([key, value]) => [
    key,
    // A hex string would clamp an emissive colour that is brighter than white.
    key === 'emissive' && (value as Color)?.isColor
      ? [...(value as Color)]
      : COLOR_PROPS.includes(key)
        ? plainColor(value)
        : value,
  ])
  return Object.fromEntries(entries) as Props
}
