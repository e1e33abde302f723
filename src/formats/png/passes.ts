import type { PngHeader } from './parsePng'

/** One of the images stored in a PNG: it holds every `stepX`-th pixel from `x`, of every `stepY`-th row from `y`. */
export interface Pass {
  x: number
  y: number
  stepX: number
  stepY: number
  width: number
  height: number
  /** Its length once inflated, including the filter byte that starts each row. */
  byteLength: number
}

const WHOLE = [[0, 0, 1, 1]]
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
]

/** In stored order: one pass for a plain PNG, and up to seven for an interlaced one. */
export function passesOf(header: PngHeader): Pass[] {
  return (header.interlaced ? ADAM7 : WHOLE)
    .map(([x, y, stepX, stepY]) => {
      const width = Math.ceil((header.width - x) / stepX)
      const height = Math.ceil((header.height - y) / stepY)
      const byteLength = height * (1 + Math.ceil((width * header.channels * header.depth) / 8))
      return { x, y, stepX, stepY, width, height, byteLength }
    })
    .filter(({ width, height }) => width > 0 && height > 0)
}
