/** A texel's numbers, all multiplied by its coverage: linear colour, normal, the share that is leaves, and 1. */
export const CHANNELS = 8
export const Channel = { color: 0, normal: 3, leaves: 6, coverage: 7 } as const

/** The alpha at which an impostor is cut. It is low, so that there is room to raise the alpha of a sparse crown. */
export const IMPOSTOR_CUTOFF = 0.25

/** One mip level of one frame. */
export interface FrameImage {
  width: number
  height: number
  texels: Float32Array
}

export function halve({ width, height, texels }: FrameImage): FrameImage {
  const half = new Float32Array(texels.length / 4)
  for (let y = 0, from = 0; y < height; y++) {
    for (let x = 0; x < width; x++, from += CHANNELS) {
      if (texels[from + Channel.coverage] === 0) continue
      const to = ((y >> 1) * (width >> 1) + (x >> 1)) * CHANNELS
      for (let channel = 0; channel < CHANNELS; channel++) half[to + channel] += texels[from + channel] / 4
    }
  }
  return { width: width / 2, height: height / 2, texels: half }
}

/** The sum of the image's texels, weighted by where they lie. X and y run from 0 to 1. */
export function sumOf({ width, height, texels }: FrameImage, weightAt = (_x: number, _y: number) => 1): number[] {
  const sum = Array<number>(CHANNELS).fill(0)
  for (let at = 0; at < width * height; at++) {
    const weight = weightAt(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height)
    for (let channel = 0; channel < CHANNELS; channel++) sum[channel] += weight * texels[at * CHANNELS + channel]
  }
  return sum
}

/** Returns the coverage at which the image must be cut, once it is filtered, for `share` of it to remain. */
export function cutoffFor({ width, height, texels }: FrameImage, share: number): number {
  const counts = new Uint32Array(256)
  const right = CHANNELS
  const up = width * CHANNELS
  for (let y = 0; y < height - 1; y++) {
    for (let x = 0, at = y * up + Channel.coverage; x < width - 1; x++, at += CHANNELS) {
      const [a, b, c, d] = [texels[at], texels[at + right], texels[at + up], texels[at + up + right]]
      // These are bilinear samples at uneven places, so that a sharp image gives many different values.
      counts[(255 * (0.56 * a + 0.14 * b + 0.24 * c + 0.06 * d)) | 0]++
      counts[(255 * (0.06 * a + 0.09 * b + 0.34 * c + 0.51 * d)) | 0]++
    }
  }
  let left = 2 * share * width * height
  let level = 255
  while (level > 1 && (left -= counts[level]) > 0) level--
  return level / 255
}

/**
 * Divides the texels by their coverage. Clear ones take the values of the next coarser level, or `mean` if there is
 * none, so that filtering does not darken the tree's edges.
 */
export function fillClearTexels(image: FrameImage, coarser: FrameImage | undefined, mean: number[]): void {
  const { width, height, texels } = image
  const source = coarser?.texels ?? Float32Array.from(mean)
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += CHANNELS) {
      const coverage = texels[at + Channel.coverage]
      const from = coarser ? ((y >> 1) * (width >> 1) + (x >> 1)) * CHANNELS : 0
      for (let channel = 0; channel < Channel.coverage; channel++)
        texels[at + channel] = coverage > 0 ? texels[at + channel] / coverage : source[from + channel]
    }
  }
}
