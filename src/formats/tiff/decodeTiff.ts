import { fromArrayBuffer, type GeoTIFF, type GeoTIFFImage } from 'geotiff'
import { extremes } from '../../core/ground/valueRange'
import type { DecodeJob, GeoRaster } from '../decoding/DecodeJob'
import { viewOf } from '../fileContents'
import { damaged, FormatError, undecodable } from '../FormatError'
import { groundSize } from '../geo/groundSize'
import { flipRows } from '../heights/flipRows'
import { markVoids } from '../heights/markVoids'
import { findMaskedPixels, findSparsePixels } from './findVoids'
import { georeference, type Georeference } from './georeference'
import {
  BLACK_IS_ZERO,
  needsColourConversion,
  photometric,
  prepareImage,
  readPixels,
  UNSIGNED,
  WHITE_IS_ZERO,
} from './readPixels'

/** No land is higher than this many metres, which is a little above Everest. */
const HIGHEST_LAND = 9000

type Pixels = Omit<GeoRaster, 'width' | 'height' | 'data'> & { data: Uint8Array | Uint16Array | Float32Array }

/** Every channel, as it is stored. Unsigned integers are shares of their full range. */
async function readPicture(image: GeoTIFFImage): Promise<Pixels> {
  const isConverted = needsColourConversion(image)
  const channels = isConverted ? 3 : Math.min(4, image.getSamplesPerPixel())
  const bits = isConverted ? 8 : image.getBitsPerSample()
  const isUnsigned = image.getSampleFormat() === UNSIGNED
  const full = isUnsigned ? 2 ** bits - 1 : 1
  const Samples = !isUnsigned || bits > 16 ? Float32Array : bits > 8 ? Uint16Array : Uint8Array
  const data = new Samples(image.getWidth() * image.getHeight() * channels)
  await readPixels(image, [0, 1, 2, 3].slice(0, channels), (values, offset) => data.set(values, offset))
  if (photometric(image) === WHITE_IS_ZERO)
    for (let at = 0; at < data.length; at += channels) data[at] = full - data[at]
  return { data, channels, full }
}

/** The stored values of the first band, with NaN for no-data. */
async function readBand(image: GeoTIFFImage): Promise<Float32Array> {
  const noData = image.getGDALNoData()
  // The no-data tag is decimal text, so a file of 32-bit floats holds the nearest float to it.
  const rounded = Math.fround(noData ?? NaN)
  const data = new Float32Array(image.getWidth() * image.getHeight())
  await readPixels(image, [0], (values, start) => {
    for (let at = 0; at < values.length; at++) {
      data[start + at] = values[at] === noData || values[at] === rounded ? NaN : values[at]
    }
  })
  if (noData !== null) await findSparsePixels(image, (pixel) => (data[pixel] = NaN))
  return data
}

/** Turns a band's stored values into heights, or says why they cannot be. */
function asElevation(data: Float32Array, isUint16: boolean, reference: Georeference): Pixels {
  const { scale, offset, metresPerUnit = 1, unknownUnit } = reference
  markVoids(data)
  if (scale !== 1 || offset !== 0) for (let at = 0; at < data.length; at++) data[at] = offset + scale * data[at]
  else if (isUint16 && extremes(data)[1] * metresPerUnit > HIGHEST_LAND) {
    const unitError = `its values reach ${extremes(data)[1]}, higher than any land, so they may be stretched over 0..65535`
    return { data, channels: 1, full: 65535, unitError }
  }
  const unitError = unknownUnit && `its unit, "${unknownUnit.slice(0, 60)}", is no known length`
  return { data, channels: 1, full: 1, metresPerUnit, unitError }
}

async function readHeights(tiff: GeoTIFF, { bytes }: DecodeJob, reference: Georeference): Promise<Pixels> {
  const image = await tiff.getImage()
  const { place, scale, offset, metresPerUnit } = reference
  const [isUnsigned, bits] = [image.getSampleFormat() === UNSIGNED, image.getBitsPerSample()]
  // In an ordinary picture the alpha may mean anything, so it marks voids only in elevation data.
  const usesAlpha = place !== undefined || !isUnsigned

  if (isUnsigned && photometric(image) !== BLACK_IS_ZERO) {
    const picture = await readPicture(image)
    await findMaskedPixels(tiff, bytes, usesAlpha, (pixel) => {
      if (!(picture.data instanceof Float32Array)) picture.data = new Float32Array(picture.data)
      picture.data[pixel * picture.channels] = NaN
    })
    return picture
  }
  const data = await readBand(image)
  await findMaskedPixels(tiff, bytes, usesAlpha, (pixel) => (data[pixel] = NaN))
  const isScaled = scale !== 1 || offset !== 0 || (metresPerUnit ?? 1) !== 1
  const isElevation = !isUnsigned || isScaled || (bits > 8 && (place || metresPerUnit))
  return isElevation
    ? asElevation(data, isUnsigned && bits === 16, reference)
    : { data, channels: 1, full: 2 ** bits - 1 }
}

async function decode(job: DecodeJob): Promise<GeoRaster> {
  const { bytes, result, encoding = 'grey' } = job
  const isWholeBuffer = bytes.length === bytes.buffer.byteLength
  const tiff = await fromArrayBuffer((isWholeBuffer ? bytes : bytes.slice()).buffer as ArrayBuffer)
  const image = await tiff.getImage()
  await prepareImage(image, bytes)
  const reference = await georeference(image, job.projection)
  const [isUnsigned, bands] = [image.getSampleFormat() === UNSIGNED, image.getSamplesPerPixel()]
  const isPicture =
    result === 'raster'
      ? isUnsigned || bands > 1
      : encoding !== 'grey' && bands > 2 && photometric(image) === BLACK_IS_ZERO
  const pixels = isPicture ? await readPicture(image) : await readHeights(tiff, job, reference)
  const raster = { ...pixels, width: image.getWidth(), height: image.getHeight() }
  if (reference.isSouthUp) flipRows(pixels.data, raster.width * raster.channels)
  return { ...raster, size: reference.place && groundSize(reference.place, reference.system, raster) }
}

export async function decodeTiff(job: DecodeJob): Promise<GeoRaster> {
  try {
    return await decode(job)
  } catch (cause) {
    if (cause instanceof FormatError) throw cause
    if (endsBeforeDirectory(job.bytes)) throw damaged('TIFF', 'it is truncated', { cause })
    throw undecodable('TIFF', cause, 'Export it again as 32-bit floats with Deflate')
  }
}

/** Whether the file ends before the end of its first list of tags. */
function endsBeforeDirectory(bytes: Uint8Array): boolean {
  const view = viewOf(bytes)
  const isLittleEndian = bytes[0] === 0x49
  if (bytes.length < 16) return true
  if (view.getUint16(2, isLittleEndian) !== 42) return view.getBigUint64(8, isLittleEndian) >= bytes.length
  const at = view.getUint32(4, isLittleEndian)
  return at + 2 > bytes.length || at + 2 + 12 * view.getUint16(at, isLittleEndian) > bytes.length
}
