import { MathUtils } from 'three'
import type { Between } from './assembleSpecies'
import type { Bitmap } from './textures'
import { ellipticLeaf } from './leafForms'
import { createBitmap, paint, scaleColor, stalk, type Rgb, type Stroke } from './paint'
import { GOLDEN_ANGLE } from './sheets'

export interface BushLeaf {
  /** The leaf's length in texels. The sprig's cell of the atlas is 256 texels across. */
  length: number
  halfWidth: number
  color: Rgb
  tipColor: Rgb
  shade: Stroke['shade']
}

const BARK: Rgb = [92, 72, 52]
/** A bough's card is this much larger than a sprig's, so its leaves are painted smaller to come out alike. */
const BOUGH_SCALE = 2.1

/** Paints a sprig and a bough in the lower half and bark in the top right corner, and leaves the rest free. */
export function paintBushAtlas(leaf: BushLeaf, between: Between): Bitmap {
  const bitmap = createBitmap(512, 512)
  const paintLeaf = (x: number, y: number, angle: number, size: number, light: number) =>
    paint(bitmap, {
      x,
      y,
      angle,
      length: leaf.length * size,
      halfWidth: leaf.halfWidth * size * between(0.8, 1.05),
      outline: ellipticLeaf,
      color: scaleColor(leaf.color, light),
      tipColor: scaleColor(leaf.tipColor, light),
      shade: leaf.shade,
    })
  const paintTwig = (x: number, y: number, angle: number, reach: number) => {
    const length = reach - leaf.length * 0.85
    paint(bitmap, { x, y, angle, length, halfWidth: 2.6, outline: stalk, color: BARK })
    const count = Math.round(length / (leaf.length * 0.29))
    for (let index = 0; index <= count; index++) {
      const along = MathUtils.lerp(0.22, 1, index / count)
      const turn = index === count ? 0 : (index % 2 ? 1 : -1) * (1.45 - 0.75 * along + between(-0.3, 0.3))
      const light = (0.75 + 0.35 * along) * between(0.88, 1.12)
      const distance = along * length
      paintLeaf(x + Math.sin(angle) * distance, y + Math.cos(angle) * distance, angle + turn, between(0.85, 1), light)
    }
  }

  paintTwig(128, 4, 0, 238)

  const spread = 122 - (0.8 * leaf.length) / BOUGH_SCALE
  const count = Math.round((46000 * BOUGH_SCALE ** 2) / (leaf.length * leaf.halfWidth * 1.3))
  for (let index = 0; index < count; index++) {
    const angle = index * GOLDEN_ANGLE
    const distance = spread * Math.sqrt(1 - index / count) * (0.92 + 0.08 * Math.sin(angle * 5))
    const light = (0.72 + (0.45 * index) / count) * between(0.88, 1.12)
    const x = 384 + Math.sin(angle) * distance
    paintLeaf(x, 128 + Math.cos(angle) * distance, angle + between(-1.7, 1.7), 1 / BOUGH_SCALE, light)
  }

  paint(bitmap, { x: 504, y: 500, angle: 0, length: 8, halfWidth: 4, outline: () => 1, color: BARK })
  return bitmap
}
