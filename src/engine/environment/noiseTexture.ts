import type { DataTexture } from 'three'
import { hash1, toUnit } from '../../core/hash'
import { gradientNoise } from '../../core/noise'
import { saturate } from '../../core/scalar'
import type { Steps } from '../../species/runInSlices'
import { createTilingTexture } from './tilingTexture'

const SIZE = 256
const STRAWS = 2600

/**
 * The octaves of the green (rock strata), blue (large patches) and alpha (small patches) channels, as [cells across,
 * weight].
 */
const CHANNELS = [
  [[24, 0.8]],
  [
    [5, 0.62],
    [11, 0.42],
    [26, 0.22],
  ],
  [
    [30, 0.5],
    [61, 0.42],
    [110, 0.3],
  ],
]

/** Draws a heap of curved blades into the red channel. Those at the bottom are the darkest. */
function* drawThatch(data: Uint8Array): Steps {
  for (let straw = 0; straw < STRAWS; straw++) {
    yield
    const random = (stream: number) => toUnit(hash1(straw, stream))
    let [x, y, heading] = [random(0) * SIZE, random(1) * SIZE, random(2) * 7]
    for (let step = 0; step < 40; step++) {
      heading += 0.05 * (random(3) - 0.5)
      x += 0.6 * Math.cos(heading)
      y += 0.6 * Math.sin(heading)
      for (let corner = 0; corner < 4; corner++) {
        const [i, j] = [Math.floor(x) + (corner & 1), Math.floor(y) + (corner >> 1)]
        const at = ((j & (SIZE - 1)) * SIZE + (i & (SIZE - 1))) * 4
        const light = (straw / STRAWS) * (125 + 3.2 * step)
        data[at] += (light - data[at]) * (1 - Math.abs(i - x)) * (1 - Math.abs(j - y))
      }
    }
  }
}

function* paint(): Steps<Uint8Array> {
  const data = new Uint8Array(SIZE * SIZE * 4)
  yield* drawThatch(data)
  for (let channel = 1; channel < 4; channel++) {
    const octaves = CHANNELS[channel - 1]
    for (let index = 0; index < SIZE * SIZE; index++) {
      if (index % SIZE === 0) yield
      let value = 0.5
      for (let octave = 0; octave < octaves.length; octave++) {
        const cells = octaves[octave][0]
        // Each octave is offset, because otherwise they would all be zero at the same corner.
        const x = ((index + 37 * cells + 0.5) % SIZE) / SIZE
        const z = (((index >> 8) + 59 * cells + 0.5) % SIZE) / SIZE
        value += octaves[octave][1] * gradientNoise(channel * 8 + octave, x * cells, z * cells, cells)
      }
      data[index * 4 + channel] = Math.round(saturate(value) * 255)
    }
  }
  return data
}

/** The environment holds the texture twice, with different filters. */
export const NOISE_BYTES = 2 * Math.round((SIZE * SIZE * 4 * 4) / 3)

/** Creates the tiling texture of thatch and noise that the wind, the grass and the ground all read. */
export function createNoiseTexture(): DataTexture {
  return createTilingTexture(paint, SIZE)
}
