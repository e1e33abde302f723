import { Color } from 'three'
import type { CoverStyle } from '../../engine/environment/GroundPalette'
import { parseColor, parseTint, sampleGradient } from '../../engine/plants/colors'
import type { GrassLookInput } from './GrassLookInput'

/** This must match `turf.glsl`. */
const TURF_RISE = 0.6

/** The colours of one grass, near by and from afar. */
export class GrassColors {
  /** The colours of the root and the tip. A `tint` of one colour is already multiplied in. */
  readonly root: Color
  readonly tip: Color
  readonly tints: Color[]
  /** 0..1: how dark the roots are. */
  readonly rootShade: number
  private readonly meanTint: Color
  private readonly afar: Color

  constructor({ props, plan, cardAtlas }: GrassLookInput) {
    const root = (this.root = parseColor(props.color, `the color of "${plan.name}"`))
    const tip = (this.tip = parseColor(props.tipColor, `the tipColor of "${plan.name}"`))
    const tints = (this.tints = parseTint(props.tint, plan.name))
    this.rootShade = props.blade === 'flat' ? 0.15 : cardAtlas && props.map ? 0.45 : 0.7
    // The built-in atlas is grey and would darken the grass, so its mean is divided out.
    if (cardAtlas && !props.map) for (const color of [root, tip]) color.multiplyScalar(1 / cardAtlas.mean.g)

    this.meanTint = tints.reduce((sum, color) => sum.add(color), new Color(0)).multiplyScalar(1 / tints.length)
    this.afar = new Color().lerpColors(root, tip, TURF_RISE ** 2).multiply(this.meanTint)
    this.afar.multiplyScalar(1 - this.rootShade * (1 - TURF_RISE) ** 2)
    if (cardAtlas) this.afar.multiply(cardAtlas.mean)
    if (tints.length === 1) for (const color of [root, tip]) color.multiply(tints[0])
  }

  paint({ color, gradient }: CoverStyle): void {
    const { tints, meanTint, afar } = this
    color.set(afar.r, afar.g, afar.b, Math.floor(color.w) + this.rootShade)
    gradient.forEach((stop, index) => {
      const { r, g, b } = sampleGradient(tints, index / (gradient.length - 1), stop)
      stop.setRGB(r / meanTint.r || 0, g / meanTint.g || 0, b / meanTint.b || 0)
    })
  }
}
