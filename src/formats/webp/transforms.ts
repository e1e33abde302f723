// The inverses of the four transforms of lossless WebP (RFC 9649). Pixels are ARGB words.
import { blockAt, type BlockImage } from './readImage'

const BLACK = 0xff000000

/** Adds two pixels channel by channel, wrapping at 256. */
export function addPixels(a: number, b: number): number {
  return (((a & 0xff00ff00) + (b & 0xff00ff00)) & 0xff00ff00) | (((a & 0xff00ff) + (b & 0xff00ff)) & 0xff00ff)
}

const average = (a: number, b: number) => (((a ^ b) & 0xfefefefe) >>> 1) + (a & b)
const channel = (pixel: number, shift: number) => (pixel >>> shift) & 255
const signedByte = (value: number) => (value << 24) >> 24

function distance(a: number, b: number): number {
  let sum = 0
  for (let shift = 0; shift < 32; shift += 8) sum += Math.abs(channel(a, shift) - channel(b, shift))
  return sum
}

/** `base + (to − from) / divisor` in each channel, clamped to a byte. */
function extrapolate(base: number, from: number, to: number, divisor: number): number {
  let pixel = 0
  for (let shift = 0; shift < 32; shift += 8) {
    const value = channel(base, shift) + Math.trunc((channel(to, shift) - channel(from, shift)) / divisor)
    pixel |= Math.max(0, Math.min(255, value)) << shift
  }
  return pixel
}

/** The predictors, indexed by mode. Each takes the pixels to the left, top, top left and top right. */
const PREDICTORS: ((l: number, t: number, tl: number, tr: number) => number)[] = [
  () => BLACK,
  (l) => l,
  (_l, t) => t,
  (_l, _t, _tl, tr) => tr,
  (_l, _t, tl) => tl,
  (l, t, _tl, tr) => average(average(l, tr), t),
  (l, _t, tl) => average(l, tl),
  (l, t) => average(l, t),
  (_l, t, tl) => average(tl, t),
  (_l, t, _tl, tr) => average(t, tr),
  (l, t, tl, tr) => average(average(l, tl), average(t, tr)),
  (l, t, tl) => (distance(t, tl) < distance(l, tl) ? l : t),
  (l, t, tl) => extrapolate(l, tl, t, 1),
  (l, t, tl) => extrapolate(average(l, t), tl, average(l, t), 2),
  () => BLACK,
  () => BLACK,
]

export function addPredictions(pixels: Uint32Array, width: number, modes: BlockImage): Uint32Array {
  pixels[0] = addPixels(pixels[0], BLACK)
  for (let at = 1; at < width; at++) pixels[at] = addPixels(pixels[at], pixels[at - 1])
  for (let y = 1, at = width; at < pixels.length; y++) {
    for (let x = 0; x < width; x++, at++) {
      const top = at - width
      const predict = PREDICTORS[(blockAt(modes, x, y) >> 8) & 15]
      const prediction = x === 0 ? pixels[top] : predict(pixels[at - 1], pixels[top], pixels[top - 1], pixels[top + 1])
      pixels[at] = addPixels(pixels[at], prediction)
    }
  }
  return pixels
}

export function addColourShifts(pixels: Uint32Array, width: number, factors: BlockImage): Uint32Array {
  const shift = (factor: number, value: number) => (signedByte(factor) * signedByte(value)) >> 5
  for (let at = 0; at < pixels.length; at++) {
    const [pixel, factor] = [pixels[at], blockAt(factors, at % width, Math.floor(at / width))]
    const red = ((pixel >> 16) + shift(factor, pixel >> 8)) & 255
    const blue = (pixel + shift(factor >> 8, pixel >> 8) + shift(factor >> 16, red)) & 255
    pixels[at] = (pixel & 0xff00ff00) | (red << 16) | blue
  }
  return pixels
}

export function addGreen(pixels: Uint32Array): Uint32Array {
  for (let at = 0; at < pixels.length; at++) pixels[at] = addPixels(pixels[at], channel(pixels[at], 8) * 0x10001)
  return pixels
}

/** The green of each packed pixel holds `perPixel` indices. */
export function lookUpPalette(packed: Uint32Array, width: number, palette: Uint32Array, perPixel: number): Uint32Array {
  const [packedWidth, bits] = [Math.ceil(width / perPixel), 8 / perPixel]
  const pixels = new Uint32Array((packed.length / packedWidth) * width)
  for (let y = 0, at = 0; at < pixels.length; y++) {
    for (let x = 0; x < width; x++) {
      const indices = channel(packed[y * packedWidth + Math.floor(x / perPixel)], 8)
      pixels[at++] = palette[(indices >> ((x % perPixel) * bits)) & ((1 << bits) - 1)] ?? 0
    }
  }
  return pixels
}
