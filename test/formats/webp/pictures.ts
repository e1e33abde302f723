import { grid, land, RGB_OF } from '../land'

export const SHAPE = { width: 61, height: 47 }
const { width, height } = SHAPE
const scatter = (x, y) => Math.imul(x * 7919 + y * 104_729 + x * y, 0x9e3779b1) >>> 24
const paletted = (colours) =>
  grid(width, height, (x, y) => scatter(x >> 1, y % 9) % colours).flatMap((index) => [
    index,
    255 - index,
    (index * 37) % 256,
    255,
  ])

/** The RGBA of each file here. `cwebp -exact -z 9` wrote them, and chose other transforms for each. */
export const PICTURES = {
  terrain: land(width, height).flatMap((metres) => [...RGB_OF['terrain-rgb'](metres), 255]),
  weights: grid(width, height, (x, y) => [
    x * 3 + (scatter(x, y) & 7),
    x * 3 + y,
    (x * y) % 256,
    x < 9 ? 0 : y * 5,
  ]).flat(),
  colours2: paletted(2),
  colours4: paletted(4),
  colours13: paletted(13),
  colours200: paletted(200),
}
