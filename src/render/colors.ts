import { Color, Uniform } from 'three'
import { MAX_GRADIENT_COLORS } from '../core/description/plantSchema'
import type { ColorValue, LookProps } from '../core/description/types'

const CSS_COLOR = /^(#([\da-f]{3}|[\da-f]{6})|(rgb|hsl)a?\([\d\s.,%]+\))$/i

/** Throws where three would only warn and draw white. */
export function parseColor(value: ColorValue, label: string): Color {
  if (typeof value === 'number' || CSS_COLOR.test(value) || value.toLowerCase() in Color.NAMES) return new Color(value)
  throw new Error(`Sward: ${label} is "${value}", which is not a colour. Use one such as '#5a8f3c' or 'olive'.`)
}

/** The uniforms of `tint.glsl`. */
export class Tint {
  readonly uniforms = {
    tintColors: new Uniform(Array.from({ length: MAX_GRADIENT_COLORS }, () => new Color())),
    tintLast: new Uniform(0),
  }
  readonly mean = new Color()

  set(tint: LookProps['tint'] = 0xffffff, owner: string): void {
    const gradient = typeof tint !== 'object' ? [tint] : 'gradient' in tint ? tint.gradient : tint
    this.mean.set(0)
    gradient.forEach((value, index) =>
      this.mean.add(this.uniforms.tintColors.value[index].copy(parseColor(value, `the tint of "${owner}"`))),
    )
    this.mean.multiplyScalar(1 / gradient.length)
    this.uniforms.tintLast.value = gradient.length - 1
  }
}
