import type { Region } from '../region'
import type { Site } from '../Site'
import type { Strokes } from './Strokes'

/** The height and tint that were painted onto one plant. `blur` is the least width of an edge, in metres. */
export class PaintedLook {
  constructor(
    private readonly height: Strokes | undefined,
    private readonly tint: Strokes | undefined,
  ) {}

  hasHeight(region: Region): boolean {
    return this.height?.touches(region) ?? false
  }

  hasTint(region: Region): boolean {
    return this.tint?.touches(region) ?? false
  }

  /** Returns the factor, 0..2, that multiplies the plant's own height. */
  heightAt(site: Site): number {
    return this.height ? this.height.blend(site) + this.height.painted[0] : 1
  }

  /** Returns the amount of tint, 0..1, and writes its colour into `rgb` as sRGB in 0..1. */
  tintAt(site: Site, rgb: { [index: number]: number }, blur = 0): number {
    const { tint } = this
    tint?.blend(site, blur)
    const amount = tint?.painted[0] ?? 0
    for (let part = 0; part < 3; part++) rgb[part] = amount > 0 ? tint!.painted[part + 1] / amount : 0
    return Math.min(1, amount)
  }

  /** Returns a string that changes whenever the painted height or tint in the region does. */
  signature(region: Region): string {
    return (this.height?.signature(region) ?? '') + (this.tint?.signature(region) ?? '')
  }
}
