import type { DataTexture } from 'three'
import { createRandom } from '../../core/hash'
import { gradientNoise } from '../../core/noise'
import { saturate } from '../../core/scalar'
import { createTilingTexture } from '../../engine/environment/tilingTexture'
import type { Steps } from '../../species/runInSlices'

const SIZE = 256
const WAVES = 72
/** The longest and the shortest wave, as their number across the texture. */
const [FEWEST_CRESTS, MOST_CRESTS] = [3, 26]

export const RIPPLE_BYTES = Math.round((SIZE * SIZE * 4 * 4) / 3)

/** Sums waves that fit the texture a whole number of times, and returns their slopes along X and Z. */
function* waveSlopes(): Steps<Float32Array> {
  const random = createRandom(1)
  const cosines = Float32Array.from({ length: SIZE }, (_, at) => Math.cos((2 * Math.PI * at) / SIZE))
  const slopes = new Float32Array(2 * SIZE * SIZE)
  for (let wave = 0; wave < WAVES; wave++) {
    yield
    const crests = FEWEST_CRESTS * (MOST_CRESTS / FEWEST_CRESTS) ** (wave / (WAVES - 1))
    const angle = wave * 2.4 + random()
    const [x, z] = [Math.cos(angle), Math.sin(angle)]
    const [alongX, alongZ, phase] = [crests * x, crests * z, random() * SIZE].map(Math.round)
    for (let at = 0; at < SIZE * SIZE; at++) {
      const slope = cosines[(alongX * at + alongZ * (at >> 8) + phase) & (SIZE - 1)]
      slopes[2 * at] += x * slope
      slopes[2 * at + 1] += z * slope
    }
  }
  return slopes
}

function* paint(): Steps<Uint8Array> {
  const data = new Uint8Array(SIZE * SIZE * 4)
  const slopes = yield* waveSlopes()
  // Each slope has a deviation of √(WAVES / 4), which becomes an eighth of a channel's range.
  const gain = 0.125 / Math.sqrt(WAVES / 4)
  for (let at = 0; at < SIZE * SIZE; at++) {
    if (at % SIZE === 0) yield
    const noise = (seed: number, cells: number) =>
      gradientNoise(seed, ((at % SIZE) * cells) / SIZE, ((at >> 8) * cells) / SIZE, cells)
    const froth = 0.72 - 1.1 * Math.abs(noise(1, 9)) - 0.7 * Math.abs(noise(2, 23)) + 0.45 * noise(3, 57)
    data[4 * at] = 255 * saturate(0.5 + gain * slopes[2 * at]) + 0.5
    data[4 * at + 1] = 255 * saturate(0.5 + gain * slopes[2 * at + 1]) + 0.5
    data[4 * at + 2] = 255 * saturate(froth)
    data[4 * at + 3] = 255 * saturate(0.5 + 0.7 * noise(4, 4) + 0.4 * noise(5, 11))
  }
  return data
}

/** Creates a tiling texture with the slopes of ripples in red and green, foam in blue, and broad patches in alpha. */
export function createRippleTexture(): DataTexture {
  return createTilingTexture(paint, SIZE)
}
