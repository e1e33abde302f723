import type { Raster } from '../../core/raster'
import { damaged } from '../FormatError'
import { BitReader } from './BitReader'
import { losslessChunk } from './losslessChunk'
import { readBlockImage, readImage } from './readImage'
import { addColourShifts, addGreen, addPixels, addPredictions, lookUpPalette } from './transforms'

const SIGNATURE = 0x2f
const [PREDICTOR, COLOUR, SUBTRACT_GREEN] = [0, 1, 2]

type Inverse = (pixels: Uint32Array) => Uint32Array

/** Reads one transform. Returns its inverse and the width of the image that follows, which a small palette reduces. */
function readTransform(bits: BitReader, kind: number, width: number, height: number): [Inverse, number] {
  if (kind === SUBTRACT_GREEN) return [addGreen, width]
  if (kind === PREDICTOR || kind === COLOUR) {
    const blocks = readBlockImage(bits, width, height)
    return [(pixels) => (kind === PREDICTOR ? addPredictions : addColourShifts)(pixels, width, blocks), width]
  }
  const palette = readImage(bits, bits.read(8) + 1, 1)
  for (let at = 1; at < palette.length; at++) palette[at] = addPixels(palette[at], palette[at - 1])
  const perPixel = [8, 4, 2].find((count) => palette.length <= 2 ** (8 / count)) ?? 1
  return [(pixels) => lookUpPalette(pixels, width, palette, perPixel), Math.ceil(width / perPixel)]
}

/**
 * Decodes lossless WebP without the browser. A browser's pixels can only be read through a canvas, to which privacy
 * modes add noise, and one level of red is 6,554 m in Terrain-RGB.
 */
export function decodeLosslessWebp({ bytes }: { bytes: Uint8Array }): Raster {
  const bits = new BitReader(losslessChunk(bytes)!)
  if (bits.read(8) !== SIGNATURE) throw damaged('WebP', 'its pixels have no header')
  const [width, height] = [bits.read(14) + 1, bits.read(14) + 1]
  // Skip the alpha hint and the version.
  bits.skip(4)

  const inverses = new Map<number, Inverse>()
  let codedWidth = width
  while (bits.read(1)) {
    const kind = bits.read(2)
    if (inverses.has(kind)) throw damaged('WebP', 'it repeats a transform')
    const [inverse, narrowed] = readTransform(bits, kind, codedWidth, height)
    inverses.set(kind, inverse)
    codedWidth = narrowed
  }
  const coded = readImage(bits, codedWidth, height, true)
  const pixels = [...inverses.values()].reduceRight((image, inverse) => inverse(image), coded)

  const rgba = new DataView(pixels.buffer)
  for (let at = 0; at < pixels.length; at++) rgba.setUint32(at * 4, (pixels[at] << 8) | (pixels[at] >>> 24))
  return { data: new Uint8Array(pixels.buffer), width, height, channels: 4, full: 255 }
}
