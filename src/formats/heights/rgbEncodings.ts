import type { Raster } from '../../core/raster'

export const METRES_FROM_RGB = {
  'terrain-rgb': (rgb: number) => rgb / 10 - 10_000,
  terrarium: (rgb: number) => rgb / 256 - 32_768,
}

const WHITE = 0xffffff

/** A pixel's colour as one number. Black and white lie kilometres beyond any land, and mark no-data, so they give NaN. */
export function rgbAt(data: ArrayLike<number>, at: number): number {
  const rgb = data[at] * 65536 + data[at + 1] * 256 + data[at + 2]
  return rgb > 0 && rgb < WHITE ? rgb : NaN
}

/** The red bytes that heights on Earth, from −11 km to 9 km, have in each encoding. */
const TERRAIN_RGB_MAX_RED = 2
const TERRARIUM_REDS = [85, 163]
/** Lossy grey images have channels that differ by a few levels. */
const GREY_TOLERANCE = 8
/**
 * In Terrarium, green wraps around where red changes, so the height changes by less than red's step of 256 m. A mean
 * change above this many metres rules Terrarium out.
 */
const LARGEST_MEAN_STEP = 230

/** The encoding that an 8-bit colour image appears to have, if any. */
export function guessEncoding({ data, width, channels }: Raster): keyof typeof METRES_FROM_RGB | undefined {
  let lowest = 255
  let highest = 0
  let isGrey = true
  let redChanges = 0
  let totalStep = 0
  const isVoid = (at: number) => Number.isNaN(rgbAt(data, at))
  const addStep = (at: number, before: number) => {
    if (before < 0 || data[at] === data[before] || isVoid(before)) return
    redChanges++
    totalStep += Math.abs((data[at] - data[before]) * 256 + data[at + 1] - data[before + 1])
  }
  for (let at = 0; at < data.length; at += channels) {
    if (isVoid(at)) continue
    const red = data[at]
    lowest = Math.min(lowest, red)
    highest = Math.max(highest, red)
    if (highest > TERRARIUM_REDS[1]) return undefined
    isGrey &&= Math.abs(red - data[at + 1]) <= GREY_TOLERANCE && Math.abs(red - data[at + 2]) <= GREY_TOLERANCE
    if (at % (width * channels) > 0) addStep(at, at - channels)
    addStep(at, at - width * channels)
  }
  if (isGrey) return undefined
  if (highest <= TERRAIN_RGB_MAX_RED) return 'terrain-rgb'
  return lowest >= TERRARIUM_REDS[0] && totalStep <= redChanges * LARGEST_MEAN_STEP ? 'terrarium' : undefined
}
