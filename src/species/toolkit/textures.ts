import { DataTexture, LinearFilter, LinearMipmapLinearFilter, SRGBColorSpace, type TextureParameters } from 'three'
import { scramble } from '../../core/hash'

/** sRGB texels with straight alpha, four bytes each. The first row is v = 0. */
export interface Bitmap {
  data: Uint8Array
  width: number
  height: number
}

/** A trilinear RGBA texture. Its mipmaps are generated unless `parameters` says otherwise. */
export function createSmoothTexture(
  data: Uint8Array,
  width: number,
  height: number,
  parameters: TextureParameters,
): DataTexture {
  const texture = new DataTexture(data, width, height)
  texture.setValues({
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    ...parameters,
  })
  texture.needsUpdate = true
  return texture
}

/**
 * Makes a texture for `alphaTest` cut-outs that neither thin out nor grow dark fringes with distance.
 * The texture takes over the bitmap, and fills its clear texels with nearby colour.
 */
export function createCutoutTexture(bitmap: Bitmap, cutoff = 0.5): DataTexture {
  const steps = cutoutMipmaps(bitmap, cutoff)
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return textureFromMipmaps(step.value)
}

/**
 * Returns the mip levels of a cut-out, finest first. It yields between the passes, so that a caller can pause. `grain`,
 * 0..1, favours one texel of each four, which keeps some gaps in a mass of leaves that would blur into one solid shape.
 */
export function* cutoutMipmaps(bitmap: Bitmap, cutoff = 0.5, grain = 0): Generator<void, Bitmap[], void> {
  const levels = [bitmap]
  for (let level = bitmap; level.width > 1 || level.height > 1; yield) levels.push((level = halve(level, grain)))

  const threshold = Math.ceil(cutoff * 255)
  const coverage = countAlphasAtLeast(bitmap)[threshold] / (bitmap.width * bitmap.height)
  for (let index = levels.length - 1; index > 0; index--) {
    yield
    bleedColor(levels[index], levels[index - 1])
    matchCoverage(levels[index], coverage, threshold)
  }
  return levels
}

export function textureFromMipmaps(levels: Bitmap[]): DataTexture {
  const [{ data, width, height }] = levels
  const texture = createSmoothTexture(data, width, height, {
    colorSpace: SRGBColorSpace,
    anisotropy: 4,
    generateMipmaps: false,
  })
  texture.mipmaps = levels
  return texture
}

function halve(source: Bitmap, grain: number): Bitmap {
  const width = Math.max(1, source.width >> 1)
  const height = Math.max(1, source.height >> 1)
  const data = new Uint8Array(width * height * 4)
  const texels = source.data
  const right = source.width > 1 ? 4 : 0
  const above = source.height > 1 ? source.width * 4 : 0
  for (let y = 0, target = 0; y < height; y++) {
    for (let x = 0; x < width; x++, target += 4) {
      let red = 0
      let green = 0
      let blue = 0
      let alpha = 0
      const favoured = scramble(target) & 3
      for (let corner = 0; corner < 4; corner++) {
        const at = (y * source.width + x) * 8 + (corner & 1) * right + (corner >> 1) * above
        const weight = texels[at + 3] * (corner === favoured ? 1 + 3 * grain : 1 - grain)
        // Squares are close to linear light, so distant plants keep their brightness.
        red += texels[at] * texels[at] * weight
        green += texels[at + 1] * texels[at + 1] * weight
        blue += texels[at + 2] * texels[at + 2] * weight
        alpha += weight
      }
      if (alpha === 0) continue
      data[target] = Math.sqrt(red / alpha) + 0.5
      data[target + 1] = Math.sqrt(green / alpha) + 0.5
      data[target + 2] = Math.sqrt(blue / alpha) + 0.5
      data[target + 3] = (alpha + 3) >> 2
    }
  }
  return { data, width, height }
}

/** Filtering blends transparent texels into every edge, so they are given the colour of the next coarser mip level. */
function bleedColor(coarse: Bitmap, { data, width, height }: Bitmap): void {
  for (let y = 0, target = 0; y < height; y++) {
    const row = Math.min(y >> 1, coarse.height - 1) * coarse.width
    for (let x = 0; x < width; x++, target += 4) {
      if (data[target + 3] > 0) continue
      const at = (row + Math.min(x >> 1, coarse.width - 1)) * 4
      data[target] = coarse.data[at]
      data[target + 1] = coarse.data[at + 1]
      data[target + 2] = coarse.data[at + 2]
    }
  }
}

/** For each alpha value, the number of texels that reach it. */
function countAlphasAtLeast({ data }: Bitmap): Uint32Array {
  const counts = new Uint32Array(256)
  for (let at = 3; at < data.length; at += 4) counts[data[at]]++
  for (let alpha = 254; alpha >= 0; alpha--) counts[alpha] += counts[alpha + 1]
  return counts
}

function matchCoverage(level: Bitmap, coverage: number, threshold: number): void {
  const { data, width, height } = level
  const faintest = countAlphasAtLeast(level).findLastIndex((count) => count >= coverage * width * height)
  // Remap alpha so that `faintest` lands on the threshold, while opaque texels stay opaque.
  for (let at = 3; at < data.length; at += 4) {
    const alpha = data[at]
    if (alpha === 0 || alpha === 255) continue
    data[at] =
      alpha < faintest
        ? (alpha * threshold) / faintest
        : threshold + ((alpha - faintest) * (255 - threshold)) / (255 - faintest)
  }
}
