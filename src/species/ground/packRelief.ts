import { saturate } from '../../core/scalar'
import type { Steps } from '../runInSlices'
import { indexOf, SIDE, TEXELS } from './noiseField'
import type { Relief } from './Relief'

/** A packed colour of 1 means this many times the average. */
export const COLOR_RANGE = 3
/** The radius, in texels, within which higher ground occludes a texel. */
const OCCLUSION_RADIUS = 6

/** Averages along each row, and swaps rows with columns, so that two passes blur both ways. */
function blurRows(source: Float32Array): Float32Array {
  const target = new Float32Array(TEXELS)
  for (let y = 0; y < SIDE; y++) {
    let sum = 0
    for (let x = -OCCLUSION_RADIUS; x <= OCCLUSION_RADIUS; x++) sum += source[indexOf(x, y)]
    for (let x = 0; x < SIDE; x++) {
      target[x * SIDE + y] = sum / (2 * OCCLUSION_RADIUS + 1)
      sum += source[indexOf(x + OCCLUSION_RADIUS + 1, y)] - source[indexOf(x - OCCLUSION_RADIUS, y)]
    }
  }
  return target
}

/**
 * Returns two RGBA images, one after the other. The first holds the colour and the height, and the second the normal's
 * x and y, the roughness and the occlusion. `bumpiness`, 0..1, is how much of the range of heights to use.
 */
export function* packRelief(relief: Relief, bumpiness: number): Steps<Uint8Array> {
  const { heights, colors, roughness } = relief
  const around = blurRows(blurRows(heights))
  const occlusion = new Float32Array(TEXELS)
  // These are the sums of red, green, blue, the height and its square.
  const sums = new Float64Array(5)
  yield* relief.fill((at) => {
    occlusion[at] = 1 / (1 + 0.45 * Math.max(around[at] - heights[at], 0))
    // Three applies ambient occlusion to indirect light only. Gaps get less sun too, so some is multiplied into the
    // colour.
    for (let part = 0; part < 3; part++) sums[part] += colors[at * 3 + part] *= 0.35 + 0.65 * occlusion[at]
    sums[3] += heights[at]
    sums[4] += heights[at] * heights[at]
  })
  const means = sums.map((sum) => sum / TEXELS)
  const heightScale = bumpiness / (4.5 * Math.sqrt(means[4] - means[3] * means[3]))
  const bytes = new Uint8ClampedArray(TEXELS * 8)
  yield* relief.fill((at, x, y) => {
    for (let part = 0; part < 3; part++)
      bytes[at * 4 + part] = (255 * colors[at * 3 + part]) / (COLOR_RANGE * means[part])
    bytes[at * 4 + 3] = 255 * saturate(0.5 + (heights[at] - means[3]) * heightScale)
    const slopeX = (heights[indexOf(x - 1, y)] - heights[indexOf(x + 1, y)]) / 2
    const slopeY = (heights[indexOf(x, y - 1)] - heights[indexOf(x, y + 1)]) / 2
    const scale = 127.5 / Math.sqrt(1 + slopeX * slopeX + slopeY * slopeY)
    const second = (TEXELS + at) * 4
    bytes[second] = 127.5 + slopeX * scale
    bytes[second + 1] = 127.5 + slopeY * scale
    bytes[second + 2] = 255 * roughness[at]
    bytes[second + 3] = 255 * occlusion[at]
  })
  return new Uint8Array(bytes.buffer)
}
