import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three'
import { gradientNoise } from '../core/noise'
import { saturate } from '../core/scalar'

const SIZE = 256

/** Cells across and weight of each octave: gusts, eddies, large patches and small patches. */
const CHANNELS = [
  [
    [6, 0.7],
    [14, 0.34],
    [40, 0.12],
  ],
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

let texels: Uint8Array | undefined

function generate(): Uint8Array {
  const data = new Uint8Array(SIZE * SIZE * 4)
  CHANNELS.forEach((octaves, channel) => {
    for (let index = 0; index < SIZE * SIZE; index++) {
      let value = 0.5
      for (let octave = 0; octave < octaves.length; octave++) {
        const cells = octaves[octave][0]
        // Shifted, or every octave would be zero at the same corner.
        const x = ((index + 37 * cells + 0.5) % SIZE) / SIZE
        const z = (((index >> 8) + 59 * cells + 0.5) % SIZE) / SIZE
        value += octaves[octave][1] * gradientNoise(channel * 8 + octave, x * cells, z * cells, cells)
      }
      data[index * 4 + channel] = Math.round(saturate(value) * 255)
    }
  })
  return data
}

export const NOISE_BYTES = Math.round((SIZE * SIZE * 4 * 4) / 3)

/** Tiling noise, centred on 0.5, that wind, grass and ground all read. */
export function createNoiseTexture(): DataTexture {
  const texture = new DataTexture((texels ??= generate()), SIZE, SIZE)
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.magFilter = LinearFilter
  texture.minFilter = LinearMipmapLinearFilter
  texture.generateMipmaps = true
  texture.needsUpdate = true
  return texture
}
