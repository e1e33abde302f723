import { expect, test } from 'vitest'
import { createRandom } from '../../src/core/hash'
import { createCutoutTexture, type Bitmap } from '../../src/species/toolkit/textures'
import { createBitmap, paint } from '../../src/species/toolkit/paint'

const GREEN = [60, 140, 40] as const

/** Strokes so thin that plain averaging would erase them. */
function paintWisps(width: number, height: number): Bitmap {
  const bitmap = createBitmap(width, height)
  const random = createRandom(1)
  for (let wisp = 0; wisp < 50; wisp++) {
    const [x, y] = [random() * width, random() * height]
    paint(bitmap, { x, y, angle: random() * 7, length: 60, halfWidth: 1.5, color: GREEN })
  }
  return bitmap
}

function coverageOf({ data, width, height }: Bitmap, cutoff: number): number {
  return data.filter((value, at) => at % 4 === 3 && value / 255 >= cutoff).length / (width * height)
}

test.each([0.3, 0.5])('every mip keeps the coverage of the finest at cutoff %f', (cutoff) => {
  const mips = createCutoutTexture(paintWisps(128, 256), cutoff).mipmaps as Bitmap[]
  const finest = coverageOf(mips[0], cutoff)
  expect(finest).toBeLessThan(0.25)
  for (const mip of mips) {
    expect(coverageOf(mip, cutoff)).toBeGreaterThanOrEqual(finest)
    if (mip.width >= 8) expect(coverageOf(mip, cutoff)).toBeLessThan(finest * 1.15)
  }
})

test('clear texels take the colour of the picture, so edges do not darken', () => {
  for (const { data } of createCutoutTexture(paintWisps(128, 256)).mipmaps as Bitmap[]) {
    expect(data.every((value, at) => at % 4 === 3 || Math.abs(value - GREEN[at % 4]) <= 4)).toBe(true)
  }
})

test('the chain of mips is complete for any size', () => {
  const mips = createCutoutTexture(paintWisps(20, 5)).mipmaps as Bitmap[]
  expect(mips.map(({ width, height }) => `${width}x${height}`)).toEqual(['20x5', '10x2', '5x1', '2x1', '1x1'])
})
