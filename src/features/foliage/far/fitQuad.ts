import { Channel, CHANNELS, type FrameImage } from './frameMipmaps'

/** Texels of room around the tree, for the blur of coarser mip levels. */
const PADDING = 1
const SLOPES = 16

/** Returns the two ends of the line that has the least area under it and no point above it. Neither end is above 1. */
function fitSide(reaches: number[]): number[] {
  let best = [1, 1]
  for (let step = -SLOPES; step <= SLOPES; step++) {
    const rise = step / SLOPES
    const start = Math.max(...reaches.map((reach, row) => reach - (rise * (row + Number(rise < 0))) / reaches.length))
    if (Math.max(start, start + rise) <= 1 && 2 * start + rise < best[0] + best[1]) best = [start, start + rise]
  }
  return best
}

/**
 * Returns the corners of the smallest trapezoid with a level top and bottom that holds a frame's tree, since each clear
 * pixel of an impostor costs as much as one that shows. They run from -1 to 1: lower left, lower right, upper left,
 * upper right.
 */
export function fitQuad({ width, height, texels }: FrameImage): [x: number, y: number][] {
  const lefts = Array<number>(height).fill(-Infinity)
  const rights = Array<number>(height).fill(-Infinity)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (texels[(y * width + x) * CHANNELS + Channel.coverage] === 0) continue
      lefts[y] = Math.max(lefts[y], Math.min(1 - (2 * (x - PADDING)) / width, 1))
      rights[y] = Math.min((2 * (x + 1 + PADDING)) / width - 1, 1)
    }
  }
  const first = Math.max(lefts.findIndex(Number.isFinite) - PADDING, 0)
  const end = Math.min(lefts.findLastIndex(Number.isFinite) + 1 + PADDING, height)
  if (!lefts.some(Number.isFinite)) return Array(4).fill([0, 0])
  const [left, right] = [lefts, rights].map((reaches) => fitSide(reaches.slice(first, end)))
  const [bottom, top] = [first, end].map((row) => (2 * row) / height - 1)
  return [
    [-left[0], bottom],
    [right[0], bottom],
    [-left[1], top],
    [right[1], top],
  ]
}
