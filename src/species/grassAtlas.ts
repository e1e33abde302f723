import { createRandom } from '../core/hash'
import { mix } from '../core/scalar'
import type { Bitmap } from './toolkit/textures'
import { createBitmap, paint } from './toolkit/paint'

export const ATLAS_CELLS = [2, 2] as const
const CELL_WIDTH = 320
const CELL_HEIGHT = 256
const BLADES = 118
const STEPS = 7

function paintTuft(cell: Bitmap, random: () => number): void {
  for (let blade = 0; blade < BLADES; blade++) {
    // Blades are painted from back to front. Those further back start higher and are darker.
    const front = blade / BLADES
    const side = 2 * random() - 1
    const foot = CELL_HEIGHT * (0.015 + 0.16 * (1 - front) * random() + 0.07 * side ** 4)
    const reach =
      (CELL_HEIGHT * 0.985 - foot) *
      (1 - 0.36 * side * side) *
      mix(1 - 0.55 * front, 1, random()) *
      mix(0.86, 1, random())
    const curl = (random() - 0.5) * 2 + 0.15 * side
    const light = 255 * mix(0.52, 1, 0.55 * front + 0.45 * random())
    const halfWidth = mix(3.6, 6, random())
    const lean = (random() - 0.5) * 0.6 + 0.2 * side
    let x = CELL_WIDTH * (0.5 + 0.33 * side)
    let y = foot
    for (let step = 0; step < STEPS; step++) {
      // Blades bend inward near the cell's sides, so that none is cut off.
      const wall = Math.max(0, Math.abs(x / CELL_WIDTH - 0.5) - 0.36) * Math.sign(x / CELL_WIDTH - 0.5)
      const angle = lean + curl * ((step + 0.5) / STEPS) ** 1.5 - 9 * wall
      const length = reach / STEPS
      const outline = (along: number) => {
        const t = (step + along) / STEPS
        return Math.min(1, 0.25 + 9 * t) * (1 - t ** 3)
      }
      paint(cell, {
        x,
        y,
        angle,
        length: length + 1.5,
        halfWidth,
        outline,
        color: [light, light, light],
        shade: (_, across) => (across < 0 ? 0.88 : 1),
      })
      x += Math.sin(angle) * length
      y += Math.cos(angle) * length
    }
  }
}

/** Tufts of grass in greys, which the grass's own colours then multiply. Blades start at staggered heights. */
export function paintGrassAtlas(): Bitmap {
  const [columns, rows] = ATLAS_CELLS
  const atlas = createBitmap(CELL_WIDTH * columns, CELL_HEIGHT * rows)
  for (let index = 0; index < columns * rows; index++) {
    const cell = createBitmap(CELL_WIDTH, CELL_HEIGHT)
    paintTuft(cell, createRandom(index + 21))
    for (let y = 0; y < CELL_HEIGHT; y++) {
      const row = cell.data.subarray(y * CELL_WIDTH * 4, (y + 1) * CELL_WIDTH * 4)
      atlas.data.set(
        row,
        ((Math.floor(index / columns) * CELL_HEIGHT + y) * atlas.width + (index % columns) * CELL_WIDTH) * 4,
      )
    }
  }
  return atlas
}
