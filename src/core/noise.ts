import { hash1, scramble, toUnit } from './hash'
import { ease, mix } from './scalar'

function valueNoise(seed: number, x: number, y: number, z: number): number {
  const i = Math.floor(x)
  const j = Math.floor(y)
  const k = Math.floor(z)
  const u = ease(x - i)
  const v = ease(y - j)
  const w = ease(z - k)
  const left = hash1(seed, i)
  const right = hash1(seed, i + 1)
  return mix(
    mix(alongZ(hash1(left, j), k, w), alongZ(hash1(left, j + 1), k, w), v),
    mix(alongZ(hash1(right, j), k, w), alongZ(hash1(right, j + 1), k, w), v),
    u,
  )
}

function alongZ(column: number, k: number, share: number): number {
  return mix(toUnit(hash1(column, k)), toUnit(hash1(column, k + 1)), share)
}

/** NeL's three-octave noise: 0..1, bell-shaped around 0.5 with a deviation of 0.12, in patches about 1 wide. */
export function bellNoise(seed: number, x: number, y: number, z: number): number {
  // Rotate the coordinates. A level slice that is aligned with the lattice would show its rows and have more contrast.
  const a = 0.36 * x + 0.48 * y - 0.8 * z
  const b = -0.8 * x + 0.6 * y + 0.0937 * z
  const c = 0.48 * x + 0.64 * y + 0.6 * z
  const coarse = valueNoise(seed, a, b, c)
  const middle = valueNoise(seed + 1, 2 * a + 0.31, 2 * b + 0.77, 2 * c + 0.53)
  const fine = valueNoise(seed + 2, 4 * a + 0.67, 4 * b + 0.19, 4 * c + 0.41)
  return (4 * coarse + 2 * middle + fine) / 7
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
