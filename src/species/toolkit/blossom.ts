import type { Between } from './assembleSpecies'
import type { Bitmap } from './textures'
import { disc } from './leafForms'
import { paint, scaleColor, type Rgb, type Stroke } from './paint'
import { GOLDEN_ANGLE } from './sheets'

type Center = readonly [x: number, y: number]

/** One ring of petals. */
export interface Whorl extends Omit<Stroke, 'x' | 'y' | 'angle'> {
  petals: number
}

export function paintWhorl(bitmap: Bitmap, [x, y]: Center, whorl: Whorl, between: Between): void {
  const start = between(0, 7)
  for (let petal = 0; petal < whorl.petals; petal++) {
    const light = between(0.93, 1.03)
    paint(bitmap, {
      ...whorl,
      x,
      y,
      angle: start + (2 * Math.PI * (petal + between(-0.15, 0.15))) / whorl.petals,
      length: whorl.length * between(0.9, 1),
      color: scaleColor(whorl.color, light),
      tipColor: scaleColor(whorl.tipColor ?? whorl.color, light),
    })
  }
}

/** A flower's eye: a spiral of florets that runs from `inner` at the centre to `outer` at the rim. */
export function paintEye(bitmap: Bitmap, [x, y]: Center, radius: number, inner: Rgb, outer: Rgb): void {
  const paintDot = (dotX: number, dotY: number, size: number, color: Rgb) =>
    paint(bitmap, { x: dotX, y: dotY - size, angle: 0, length: 2 * size, halfWidth: size, outline: disc, color })
  paintDot(x, y, radius, scaleColor(outer, 0.78))
  const florets = (radius * radius) / 5
  for (let floret = 0; floret < florets; floret++) {
    const out = Math.sqrt(floret / florets)
    const angle = floret * GOLDEN_ANGLE
    paintDot(x + Math.sin(angle) * out * radius, y + Math.cos(angle) * out * radius, 2, out < 0.55 ? inner : outer)
  }
}
