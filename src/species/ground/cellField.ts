import { createRandom } from '../../core/hash'
import type { Steps } from '../runInSlices'
import { indexOf, SIDE, TEXELS } from './noiseField'

/** A tiling pattern of irregular cells, with these values for each texel. */
export interface CellField {
  /** A number in −1..1 that is the same all over one cell. */
  values: Float32Array
  /** The height of a plane through the cell's centre, whose slope along each axis is random and up to 1. */
  planes: Float32Array
  /** About how many texels away the cell's border is. */
  borders: Float32Array
}

/** Returns Voronoi cells. Their borders are bent by `warp` texels for each unit of the noise in `bends`. */
export function* cellField(
  seed: number,
  columns: number,
  rows: number,
  bends: Float32Array,
  warp: number,
): Steps<CellField> {
  const random = createRandom(seed)
  // Each cell has its centre's x and y, its value and its two slopes.
  const cells = Float32Array.from({ length: columns * rows * 5 }, random)
  const [values, planes, borders] = [0, 1, 2].map(() => new Float32Array(TEXELS))
  const [width, height] = [SIDE / columns, SIDE / rows]
  for (let at = 0; at < TEXELS; at++) {
    // A whole tile is added, so that the coordinates stay positive.
    const u = ((at % SIDE) + SIDE + warp * bends[at]) / width
    const v =
      (Math.floor(at / SIDE) + SIDE + warp * bends[indexOf((at % SIDE) + 171, Math.floor(at / SIDE) + 256)]) / height
    const [left, top] = [Math.floor(u) - 1, Math.floor(v) - 1]
    let nearest = 9
    let second = 9
    for (let row = top; row < top + 3; row++) {
      const first = (row % rows) * columns
      for (let column = left; column < left + 3; column++) {
        const cell = (first + (column % columns)) * 5
        const x = u - column - cells[cell]
        const y = v - row - cells[cell + 1]
        const distance = x * x + y * y
        if (distance >= second) continue
        second = Math.max(distance, nearest)
        if (distance >= nearest) continue
        nearest = distance
        values[at] = 2 * cells[cell + 2] - 1
        planes[at] = x * width * (2 * cells[cell + 3] - 1) + y * height * (2 * cells[cell + 4] - 1)
      }
    }
    borders[at] = 0.5 * (Math.sqrt(second) - Math.sqrt(nearest)) * Math.min(width, height)
    if (at % (8 * SIDE) === 0) yield
  }
  return { values, planes, borders }
}
