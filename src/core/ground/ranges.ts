import { hash1, hash2, toUnit } from '../hash'
import { gradientNoise } from '../noise'
import { mix, saturate } from '../scalar'
import type { PointFunction } from '../userFunction'

// Distances here are in units of the mountains' `scale`, and heights in units of their `height`.

/**
 * The valleys around the origin, each as the x, z and height of one end and then of the other. They are the same for
 * every seed, so that the default camera looks up a winding valley at a peak that stands between its two branches.
 */
const HOME_VALLEYS = [
  [0.1, 0.9, 0, 0, 0, 0],
  [0, 0, 0, 0.07, -0.25, 0],
  [0.07, -0.25, 0, -0.14, -0.55, 0],
  [-0.14, -0.55, 0, -0.8, -1.25, 0.12],
  [-0.14, -0.55, 0, 0.35, -0.68, 0.06],
  [0.35, -0.68, 0.06, 1, -1.05, 0.25],
  [0, -0.05, 0, -0.55, -0.3, 0.1],
]

/** Returns the x, z and height of a place where valleys meet. Those near the origin are raised out of the way. */
function junction(seed: number, i: number, j: number): number[] {
  const hash = hash2(seed, i, j)
  const x = i + 0.7 * toUnit(hash1(hash, 0)) - 0.35
  const z = j + 0.7 * toUnit(hash1(hash, 1)) - 0.35
  const lift = toUnit(hash1(hash, 2))
  return [x, z, 0.4 * lift * lift * lift + 1.2 * saturate(1.5 - x * x - (z + 0.8) * (z + 0.8))]
}

/** Each junction of a grid drains to one of two neighbours, which joins all the valleys into a tree. */
function valleysAround(seed: number, i: number, j: number): number[][] {
  const valleys = [...HOME_VALLEYS]
  for (let at = 0; at < 25; at++) {
    const column = i + (at % 5) - 2
    const row = j + Math.floor(at / 5) - 2
    const turn = hash2(seed + 1, column, row) & 1
    valleys.push([...junction(seed, column, row), ...junction(seed, column + turn, row + 1 - turn)])
  }
  return valleys
}

/** Returns the smooth shape of the mountains before erosion: land that rises from a network of valleys to ridges. */
export function createRanges(seed: number): PointFunction {
  const known = new Map<string, number[][]>()
  return (u, v) => {
    const noise = (salt: number, frequency: number) =>
      gradientNoise(seed + salt, frequency * (0.8 * u + 0.6 * v) + 0.3, frequency * (0.8 * v - 0.6 * u) + 0.6)
    // Noise is faded out toward the origin, where it would spoil the view.
    const spread = u * u + v * v
    const away = saturate(2 * spread)
    const bend = (salt: number) => (0.9 * spread * noise(salt, 0.6)) / (spread + 6) + 0.17 * away * noise(salt + 1, 2.6)
    const x = (seed & 1 ? u : -u) + bend(2)
    const z = v + bend(4)
    const floorWidth = 0.03 + 0.12 * away * noise(6, 4.3)

    const key = `${Math.floor(x)},${Math.floor(z)}`
    if (known.size > 256) known.clear()
    if (!known.has(key)) known.set(key, valleysAround(seed, Math.floor(x), Math.floor(z)))
    let sum = 0
    for (const valley of known.get(key)!) {
      const alongX = valley[3] - valley[0]
      const alongZ = valley[4] - valley[1]
      const t = saturate(((x - valley[0]) * alongX + (z - valley[1]) * alongZ) / (alongX * alongX + alongZ * alongZ))
      const toX = x - valley[0] - t * alongX
      const toZ = z - valley[1] - t * alongZ
      const side = Math.max(0, Math.sqrt(toX * toX + toZ * toZ) - floorWidth)
      // The sum of these to the power of −8 gives a smooth minimum, which rounds ridges more the higher they are.
      let power = 1 / (0.1 + mix(valley[2], valley[5], t) + (2.6 * side * side) / (side + 0.42))
      power *= power
      power *= power
      sum += power * power
    }
    const rise = Math.max(0, 1 / Math.sqrt(Math.sqrt(Math.sqrt(sum))) - 0.097)
    const foothills = (0.18 * rise * noise(7, 5.8)) / (rise + 0.08 + 3 * rise * rise)
    return Math.max(0, rise * (1 + 0.7 * away * noise(8, 1.9)) + foothills)
  }
}
