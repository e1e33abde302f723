import { saturate } from '../scalar'
import type { BrushOptions } from './editTypes'

/**
 * Looks up a CSS colour name as 0xrrggbb. It is a parameter because a page can use three's table and save the bytes.
 */
export type ColorNames = (name: string) => number | undefined

const NUMBER = String.raw`\s*([+-]?[\d.]+)(%?)\s*`
const FUNCTION = new RegExp(String.raw`^(rgb|hsl)a?\(${NUMBER},${NUMBER},${NUMBER}(,${NUMBER})?\)$`)

function fromHsl(hue: number, saturation: number, lightness: number): number[] {
  const swing = saturation * Math.min(lightness, 1 - lightness)
  return [0, 8, 4].map((shift) => {
    const hour = (((shift + hue / 30) % 12) + 12) % 12
    return lightness - swing * Math.max(-1, Math.min(hour - 3, 9 - hour, 1))
  })
}

function fromFunction(text: string): number | undefined {
  const match = FUNCTION.exec(text)
  if (!match) return undefined
  const isHsl = match[1] === 'hsl'
  const [a, b, c] = [2, 4, 6].map((at) => saturate(Number(match[at]) / (isHsl || match[at + 1] ? 100 : 255)))
  const parts = isHsl ? fromHsl(Number(match[2]), b, c) : [a, b, c]
  return parts.some(Number.isNaN) ? undefined : parts.reduce((hex, part) => hex * 256 + Math.round(part * 255), 0)
}

/**
 * Returns the brush with its colour converted to hex, as edits store it. It accepts the same values as colour props.
 */
export function withHexColor<Brush extends Pick<BrushOptions, 'color'>>(brush: Brush, names: ColorNames): Brush {
  const color = brush?.color
  if (typeof color === 'object' && color?.getHexString) return { ...brush, color: `#${color.getHexString()}` }
  if (typeof color !== 'string') return brush
  const hex = fromFunction(color.toLowerCase()) ?? names(color.toLowerCase())
  return typeof hex === 'number' ? { ...brush, color: `#${hex.toString(16).padStart(6, '0')}` } : brush
}
