import { hash1, scramble, toUnit } from './hash'
import { ease, mix } from './scalar'

type Noise = (x: number, y: number, z: number) => number

/** It remembers the corners of the last cell, since one query is usually near the one before. */
function valueNoise(seed: number): Noise {
  // The cell's three indices follow its eight corners.
  const cell = new Float64Array(11).fill(NaN)
  return (x, y, z) => {
    const i = Math.floor(x)
    const j = Math.floor(y)
    const k = Math.floor(z)
    if (i !== cell[8] || j !== cell[9] || k !== cell[10]) {
      for (let at = 0; at < 8; at += 2) {
        const column = hash1(hash1(seed, i + (at >> 2)), j + ((at >> 1) & 1))
        cell[at] = toUnit(hash1(column, k))
        cell[at + 1] = toUnit(hash1(column, k + 1))
      }
      cell[8] = i
      cell[9] = j
      cell[10] = k
    }
    const v = ease(y - j)
    const w = ease(z - k)
    return mix(
      mix(mix(cell[0], cell[1], w), mix(cell[2], cell[3], w), v),
      mix(mix(cell[4], cell[5], w), mix(cell[6], cell[7], w), v),
      ease(x - i),
    )
  }
}

/** NeL's three-octave noise: 0..1, bell-shaped around 0.5 with a deviation of 0.12, in patches about 1 wide. */
export function createBellNoise(seed: number): Noise {
  const [coarse, middle, fine] = [0, 1, 2].map((octave) => valueNoise(seed + octave))
  return (x, y, z) => {
    // Rotate the coordinates. A level slice that is aligned with the lattice would show its rows and have more contrast.
    const a = 0.36 * x + 0.48 * y - 0.8 * z
    const b = -0.8 * x + 0.6 * y + 0.0937 * z
    const c = 0.48 * x + 0.64 * y + 0.6 * z
    const sum = 4 * coarse(a, b, c) + 2 * middle(2 * a + 0.31, 2 * b + 0.77, 2 * c + 0.53)
    return (sum + fine(4 * a + 0.67, 4 * b + 0.19, 4 * c + 0.41)) / 7
  }
}

function gradientDot(hash: number, x: number, z: number): number {
  return (((hash << 16) >> 16) * x + (hash >> 16) * z) / 32768
}

/** Smooth noise in −1..1, mostly within ±0.5. With a `period`, it repeats after that many cells. */
export function gradientNoise(seed: number, x: number, z: number, period = 0): number {
  const i = Math.floor(x)
  const j = Math.floor(z)
  const u = x - i
  const v = z - j
  const i1 = i + 1 === period ? 0 : i + 1
  const j1 = j + 1 === period ? 0 : j + 1
  const across = u * u * u * (u * (u * 6 - 15) + 10)
  const along = v * v * v * (v * (v * 6 - 15) + 10)
  const stream = scramble(seed)
  const left = hash1(stream, i)
  const right = hash1(stream, i1)
  return mix(
    mix(gradientDot(hash1(left, j), u, v), gradientDot(hash1(right, j), u - 1, v), across),
    mix(gradientDot(hash1(left, j1), u, v - 1), gradientDot(hash1(right, j1), u - 1, v - 1), across),
    along,
  )
}
