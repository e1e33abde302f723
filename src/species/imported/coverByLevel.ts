import { MathUtils } from 'three'

/** The full width of the dither that the shader applies to coarse mip levels, as a share of their alpha. */
export const DITHER = 0.2
/** Alpha below this is treated as noise from texture compression. */
const LOWEST_CUTOFF = 2 / 255
const MAX_COLOR_GAIN = 6
/** This is added to each mean colour, so that the ratio of two nearly black channels stays near 1. */
const BLACK = 0.004
const GOLDEN_RATIO = 0.6180339887

export interface CutoutRule {
  /** The alpha of the texture below which it is cut away, 0..1. */
  cutoff: number
  /** For a texture that was made for blending: the alpha from which three would show it. */
  blendsFrom?: number
}

function alphasOf(samples: Uint8Array, dither: number): Float32Array {
  return Float32Array.from(
    { length: samples.length / 4 },
    (_, at) => (samples[at * 4 + 3] / 255) * (1 + dither * (((at * GOLDEN_RATIO) % 1) - 0.5)),
  )
}

/** The highest cutoff, up to `limit`, that `count` of the alphas pass. */
function cutoffFor(alphas: Float32Array, count: number, limit: number, margin = 0): number {
  const faintest = alphas.slice().sort()[alphas.length - Math.round(count)] ?? limit
  return Math.min(limit, Math.max(faintest - margin, LOWEST_CUTOFF))
}

function meanColor(samples: Uint8Array, alphas: Float32Array, cutoff: number): number[] {
  const sums = [0, 0, 0]
  let count = 0
  alphas.forEach((alpha, at) => {
    if (alpha < cutoff) return
    count++
    for (let channel = 0; channel < 3; channel++) sums[channel] += (samples[at * 4 + channel] / 255) ** 2
  })
  return sums.map((sum) => BLACK + sum / Math.max(count, 1))
}

/**
 * Takes samples of each mip level. For each, returns factors for red, green, blue and the cutoff that give it the same
 * coverage and colour as the full-size image. No cutoff is raised, so a leaf never covers less than it does in three.
 */
export function coverByLevel(levels: Uint8Array[], { cutoff, blendsFrom }: CutoutRule): number[][] {
  const fullAlphas = alphasOf(levels[0], 0)
  const blended = fullAlphas.reduce((sum, alpha) => sum + (alpha >= (blendsFrom ?? Infinity) ? alpha : 0), 0)
  // The full size is not dithered, so the margin lets an even alpha pass as a whole.
  const fullCutoff = cutoffFor(fullAlphas, blended, cutoff, 0.5 / 255)
  const covered = fullAlphas.filter((alpha) => alpha >= fullCutoff).length
  const fullColor = meanColor(levels[0], fullAlphas, fullCutoff)

  return levels.map((samples, level) => {
    if (level === 0 || covered === 0) return [1, 1, 1, fullCutoff / cutoff]
    const alphas = alphasOf(samples, DITHER)
    const levelCutoff = cutoffFor(alphas, covered, cutoff)
    const gains = meanColor(samples, alphas, levelCutoff).map((value, channel) =>
      MathUtils.clamp(fullColor[channel] / value, 1 / MAX_COLOR_GAIN, MAX_COLOR_GAIN),
    )
    return [...gains, levelCutoff / cutoff]
  })
}
