import { createRandom } from '../../core/hash'
import type { Steps } from '../runInSlices'

/** Texels along each side of a ground preset. */
export const SIDE = 512
export const TEXELS = SIDE * SIDE

/** The index of a texel. The image tiles, so any whole coordinates will do. */
export const indexOf = (x: number, y: number) => (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))

/** The weights of a cubic B-spline, whose slope is smooth too, so that no lattice shows in the normals. */
function splineWeights(t: number): number[] {
  const s = 1 - t
  return [(s * s * s) / 6, (4 - 3 * t * t * (1 + s)) / 6, (4 - 3 * s * s * (1 + t)) / 6, (t * t * t) / 6]
}

function addOctave(field: Float32Array, random: () => number, columns: number, rows: number, weight: number): void {
  const lattice = Float32Array.from({ length: columns * rows }, () => (random() - 0.5) * weight)
  const lines = new Float32Array(rows * SIDE)
  for (let x = 0; x < SIDE; x++) {
    const place = (x * columns) / SIDE
    const weights = splineWeights(place % 1)
    for (let tap = 0; tap < 4; tap++) {
      const column = (Math.floor(place) + tap) % columns
      for (let row = 0; row < rows; row++) lines[row * SIDE + x] += weights[tap] * lattice[row * columns + column]
    }
  }
  for (let y = 0; y < SIDE; y++) {
    const place = (y * rows) / SIDE
    const [wa, wb, wc, wd] = splineWeights(place % 1)
    const [a, b, c, d] = [0, 1, 2, 3].map((tap) => ((Math.floor(place) + tap) % rows) * SIDE)
    for (let x = 0; x < SIDE; x++)
      field[y * SIDE + x] += wa * lines[a + x] + wb * lines[b + x] + wc * lines[c + x] + wd * lines[d + x]
  }
}

/**
 * Returns tiling noise with a mean near 0 and a deviation near 1. The first octave has `columns` by `rows` cells, and
 * each further one is about twice as fine and `gain` times as strong.
 */
export function* noiseField(
  seed: number,
  columns: number,
  rows = columns,
  octaves = 4,
  gain = 0.6,
): Steps<Float32Array> {
  const field = new Float32Array(TEXELS)
  const random = createRandom(seed)
  // One octave of weight 1 has a deviation of 0.138.
  let weight = Math.sqrt((1 - gain * gain) / (1 - gain ** (2 * octaves))) / 0.138
  for (let octave = 0; octave < octaves; octave++, weight *= gain) {
    const cells = (first: number) => Math.min(Math.round(first * 2.13 ** octave), SIDE / 2)
    addOctave(field, random, cells(columns), cells(rows), weight)
    yield
  }
  return field
}
