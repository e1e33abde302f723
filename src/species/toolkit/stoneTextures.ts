import { MathUtils, RepeatWrapping, SRGBColorSpace, type DataTexture } from 'three'
import { createRandom } from '../../core/hash'
import type { Steps } from '../runInSlices'
import { createSmoothTexture } from './textures'

const { lerp, smoothstep } = MathUtils

const SIZE = 256
const STONE = [156, 153, 145]
const LICHEN = [188, 194, 164]

/** Value noise that tiles, about -1..1, with an octave for every doubling of `cells` up to one cell a texel. */
function createNoise(seed: number, cells: number, persistence: number): Float32Array {
  const random = createRandom(seed)
  let field = Float32Array.from({ length: cells * cells }, () => random() * 2 - 1)
  // Each pass doubles the resolution by bilinear filtering, and adds finer detail.
  for (let size = cells, amplitude = persistence; size < SIZE; size *= 2, amplitude *= persistence) {
    const finer = new Float32Array(size * size * 4)
    for (let y = 0, at = 0; y < size * 2; y++) {
      const row = (y >> 1) * size
      const otherRow = (((y >> 1) + (y & 1 ? 1 : -1)) & (size - 1)) * size
      for (let x = 0; x < size * 2; x++, at++) {
        const column = x >> 1
        const otherColumn = (column + (x & 1 ? 1 : -1)) & (size - 1)
        const near = 3 * field[row + column] + field[row + otherColumn]
        const far = 3 * field[otherRow + column] + field[otherRow + otherColumn]
        finer[at] = (3 * near + far) / 16 + amplitude * (random() * 2 - 1)
      }
    }
    field = finer
  }
  return field
}

function createTilingTexture(texels: Uint8ClampedArray): DataTexture {
  return createSmoothTexture(new Uint8Array(texels.buffer), SIZE, SIZE, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    anisotropy: 4,
  })
}

/** Tiling granite, with flaked ledges, hairline cracks and pale lichen. */
export function* paintStoneTextures(): Steps<{ map: DataTexture; normalMap: DataTexture }> {
  const ledges = createNoise(1, 4, 0.55)
  const grain = createNoise(2, 16, 0.85)
  const lichen = createNoise(3, 8, 0.72)
  yield
  const heights = ledges.map((ledge, at) => {
    const layer = Math.floor(ledge * 3)
    return ledge * 9 + 1.5 * (layer + smoothstep(ledge * 3 - layer, 0, 0.2)) + 0.45 * grain[at]
  })

  const colors = new Uint8ClampedArray(SIZE * SIZE * 4).fill(255)
  const normals = new Uint8ClampedArray(SIZE * SIZE * 4).fill(255)
  for (let at = 0; at < heights.length; at++) {
    if (at % (16 * SIZE) === 0) yield
    const slopeU = heights[at - (at % SIZE) + ((at + 1) % SIZE)] - heights[at]
    const slopeV = heights[(at + SIZE) % heights.length] - heights[at]
    const scale = 127 / Math.sqrt(slopeU * slopeU + slopeV * slopeV + 2.25)
    normals[at * 4] = 128 - slopeU * scale
    normals[at * 4 + 1] = 128 - slopeV * scale
    normals[at * 4 + 2] = 128 + 1.5 * scale

    const crack = (1 - smoothstep(Math.abs(ledges[at]), 0, 0.025)) * smoothstep(-lichen[at], 0, 0.4)
    const light = 1 + 0.11 * grain[at] + 0.1 * ledges[at] - 0.4 * crack
    const growth = 0.75 * smoothstep(lichen[at], 0.55, 0.7)
    for (let channel = 0; channel < 3; channel++) {
      colors[at * 4 + channel] = lerp(STONE[channel], LICHEN[channel], growth) * light
    }
  }

  const map = createTilingTexture(colors)
  map.colorSpace = SRGBColorSpace
  return { map, normalMap: createTilingTexture(normals) }
}
