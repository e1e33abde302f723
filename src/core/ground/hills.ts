import { gradientNoise } from '../noise'
import type { PointFunction } from '../userFunction'

/** Rolling hills that lie level at the origin and rise into larger ranges further out. */
export function createHills(seed: number, height: number, scale: number): PointFunction {
  return (x, z) => {
    const u = x / scale
    const v = z / scale
    const spread = u * u + v * v
    // Each octave is rotated by a different angle, so that the axes of the noise do not show.
    const ranges = gradientNoise(seed, 0.17 * u + 0.09 * v + 0.4, 0.17 * v - 0.09 * u + 0.3)
    const hills = gradientNoise(seed + 1, 0.8 * u - 0.6 * v + 0.3, 0.6 * u + 0.8 * v + 0.6)
    const knolls = gradientNoise(seed + 2, 2.3 * u + 0.7 * v + 0.2, 2.3 * v - 0.7 * u + 0.7)
    const hummocks = gradientNoise(seed + 3, 5.1 * u - 4.3 * v + 0.6, 4.3 * u + 5.1 * v + 0.1)
    const near = (1.25 * hills + 0.34 * knolls + 0.06 * hummocks) * (spread / (spread + 0.08))
    const far = (5 * ranges + 0.9) * (spread / (spread + 4))
    return height * (near + far)
  }
}

/** No slope of the hills is steeper than this, as rise over run. */
export function steepestHill(height: number, scale: number): number {
  return (10 * height) / scale
}
