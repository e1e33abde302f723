import { SRGBColorSpace, type DataTexture } from 'three'
import { createRandom } from '../core/hash'
import { gradientNoise } from '../core/noise'
import { clamp } from '../core/scalar'
import { createBitmap, paint, scaleColor, type Rgb } from './toolkit/paint'
import { createSmoothTexture } from './toolkit/textures'

const SIZE = 512
const GREENS: Rgb[] = [
  [52, 112, 66],
  [76, 134, 62],
  [104, 156, 62],
  [136, 174, 68],
  [172, 188, 86],
]

/** Paints the default `colorMap`: dabs of several greens, from large to small. */
export function createSplatter(): DataTexture {
  const bitmap = createBitmap(SIZE, SIZE)
  for (let at = 0; at < bitmap.data.length; at += 4) bitmap.data.set([...GREENS[2], 255], at)
  const random = createRandom(5)
  for (const [count, length, stray] of [
    [900, 44, 0.9],
    [5000, 12, 1.3],
    [40_000, 2.6, 1.7],
  ]) {
    for (let dab = 0; dab < count; dab++) {
      const x = random() * SIZE
      const y = random() * SIZE
      const drift = 2.4 * gradientNoise(3, x / 170, y / 170) + 1.1 * gradientNoise(4, x / 37, y / 37)
      const green = GREENS[clamp(Math.round(2 + drift + (random() - 0.5) * stray), 0, GREENS.length - 1)]
      paint(bitmap, {
        x,
        y,
        angle: random() * 6.3,
        length,
        halfWidth: length * 0.3,
        color: scaleColor(green, 0.95 + 0.1 * random()),
      })
    }
  }
  return createSmoothTexture(bitmap.data, SIZE, SIZE, { colorSpace: SRGBColorSpace })
}
