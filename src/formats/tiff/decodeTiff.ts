import { fromArrayBuffer, type GeoTIFFImage } from 'geotiff'
import { checkRasterSize } from '../checkRasterSize'
import type { DecodeJob, Survey } from '../decoding/DecodeJob'
import { damaged, FormatError } from '../FormatError'
import { fillVoids } from '../heights/fillVoids'
import { flipRows } from '../heights/flipRows'
import { bigEndianBlocks, readBigEndianLists } from './bigEndian'
import { georeference } from './georeference'

const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB] = [0, 1, 2]
const [UNSIGNED, SIGNED] = [1, 2]
const LERC = 34887
/** None, LZW, JPEG, Deflate under both its numbers, PackBits, LERC and Zstandard. */
const COMPRESSIONS = [1, 5, 7, 8, 32946, 32773, LERC, 50000]
/** geotiff inflates all the blocks of a read at once, so a file is read in bands of about this many pixels. */
const BAND_PIXELS = 2 ** 20

async function checkImage(image: GeoTIFFImage, byteLength: number): Promise<void> {
  const directory = image.getFileDirectory()
  const [width, height] = [image.getWidth(), image.getHeight()]
  checkRasterSize(width, height)
  const compression = directory.getValue('Compression') ?? 1
  if (!COMPRESSIONS.includes(compression)) {
    throw new FormatError(`its TIFF compression (${compression}) is not supported`, 'Export it with Deflate or LZW')
  }
  if (image.getBitsPerSample() === 64 && (await directory.loadValue('Predictor')) === 2) {
    throw new FormatError('it has 64-bit samples with predictor 2', 'Export it as 32-bit floats, or with predictor 3')
  }
  const offsets = await directory.loadValue(image.isTiled ? 'TileOffsets' : 'StripOffsets')
  const lengths = await directory.loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts')
  const blocks = Math.ceil(width / image.getTileWidth()) * Math.ceil(height / image.getTileHeight())
  if (!offsets || !lengths || !(blocks > 0 && offsets.length >= blocks)) throw damaged('TIFF', 'its pixels are missing')
  for (let block = 0; block < offsets.length; block++) {
    if (Number(offsets[block]) + Number(lengths[block]) <= byteLength) continue
    throw damaged('TIFF', `it is truncated at byte ${byteLength}`)
  }
}

/** Hands over the first `channels` of each pixel, interleaved, a band of rows at a time. */
async function readBands(
  image: GeoTIFFImage,
  channels: number,
  take: (values: ArrayLike<number>, offset: number) => void,
): Promise<void> {
  const [width, height, blockRows] = [image.getWidth(), image.getHeight(), image.getTileHeight()]
  const rows = Math.ceil(BAND_PIXELS / width / blockRows) * blockRows
  const pool = image.littleEndian ? undefined : bigEndianBlocks(image.getBitsPerSample() / 8)
  const samples = Array.from({ length: channels }, (_, index) => index)
  for (let top = 0; top < height; top += rows) {
    const options = { window: [0, top, width, Math.min(top + rows, height)], interleave: true as const, pool }
    const band = needsColourConversion(image) ? image.readRGB(options) : image.readRasters({ ...options, samples })
    take(await band, top * width * channels)
  }
}

function photometric(image: GeoTIFFImage): number {
  return image.getFileDirectory().getValue('PhotometricInterpretation') ?? BLACK_IS_ZERO
}

function needsColourConversion(image: GeoTIFFImage): boolean {
  return photometric(image) > RGB
}

/** Every channel, as it is stored. Unsigned integers are shares of their full range. */
async function readPicture(image: GeoTIFFImage) {
  const isConverted = needsColourConversion(image)
  const channels = isConverted ? 3 : Math.min(4, image.getSamplesPerPixel())
  const bits = isConverted ? 8 : image.getBitsPerSample()
  const isUnsigned = image.getSampleFormat() === UNSIGNED
  const full = isUnsigned ? 2 ** bits - 1 : 1
  const Samples = !isUnsigned || bits > 16 ? Float32Array : bits > 8 ? Uint16Array : Uint8Array
  const data = new Samples(image.getWidth() * image.getHeight() * channels)
  await readBands(image, channels, (values, offset) => data.set(values, offset))
  if (photometric(image) === WHITE_IS_ZERO)
    for (let at = 0; at < data.length; at += channels) data[at] = full - data[at]
  return { data, channels, full }
}

/** Where no-data is NaN, geotiff gives zeros for the blocks that a sparse file leaves out, and for LERC's voids. */
async function restoreNaNs(image: GeoTIFFImage, data: Float32Array): Promise<void> {
  const directory = image.getFileDirectory()
  if (directory.getValue('Compression') === LERC && data.includes(0)) {
    throw new FormatError('its LERC compression hides which samples are no-data', 'Export it with Deflate or LZW')
  }
  const lengths = (await directory.loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts'))!
  const [width, blockWidth, blockHeight] = [image.getWidth(), image.getTileWidth(), image.getTileHeight()]
  for (let row = 0; row < image.getHeight(); row++) {
    let block = Math.floor(row / blockHeight) * Math.ceil(width / blockWidth)
    for (let left = 0; left < width; left += blockWidth) {
      if (!Number(lengths[block++]))
        data.fill(NaN, row * width + left, row * width + Math.min(left + blockWidth, width))
    }
  }
}

/** The first band, with its no-data filled. */
async function readField(image: GeoTIFFImage, scale: number, offset: number): Promise<Float32Array> {
  const isInt16 = image.getSampleFormat() === SIGNED && image.getBitsPerSample() === 16
  const stated = image.getGDALNoData() ?? (isInt16 ? -32768 : NaN)
  // The tag is text, so a float file holds its nearest float.
  const rounded = Math.fround(stated)
  const data = new Float32Array(image.getWidth() * image.getHeight())
  await readBands(image, 1, (values, start) => {
    for (let at = 0; at < values.length; at++) {
      const value = values[at]
      data[start + at] = value === stated || value === rounded ? NaN : offset + scale * value
    }
  })
  if (Number.isNaN(image.getGDALNoData())) await restoreNaNs(image, data)
  return fillVoids(data, image.getWidth())
}

async function decode({ bytes, result }: DecodeJob): Promise<Survey> {
  const isWholeBuffer = bytes.length === bytes.buffer.byteLength
  const image = await (await fromArrayBuffer((isWholeBuffer ? bytes : bytes.slice()).buffer as ArrayBuffer)).getImage()
  if (!image.littleEndian) readBigEndianLists(image, bytes)
  await checkImage(image, bytes.length)
  const [width, height, bits] = [image.getWidth(), image.getHeight(), image.getBitsPerSample()]
  const { size, isSouthUp, scale, offset } = await georeference(image)

  const isUnsigned = image.getSampleFormat() === UNSIGNED
  const isGrey = photometric(image) === BLACK_IS_ZERO
  const isSurveyed = isGrey && ((size !== undefined && bits > 8) || scale !== 1 || offset !== 0)
  let pixels
  if (result === 'raster' && (isUnsigned || image.getSamplesPerPixel() > 1)) pixels = await readPicture(image)
  else if (!isUnsigned || isSurveyed) {
    pixels = { data: await readField(image, scale, offset), channels: 1, full: 1, isMetres: true }
  } else if (isGrey && image.getGDALNoData() !== null) {
    pixels = { data: await readField(image, 1, 0), channels: 1, full: 2 ** bits - 1 }
  } else pixels = await readPicture(image)
  if (isSouthUp) flipRows(pixels.data, width * pixels.channels)
  return { ...pixels, width, height, size }
}

export async function decodeTiff(job: DecodeJob): Promise<Survey> {
  try {
    return await decode(job)
  } catch (cause) {
    if (cause instanceof FormatError) throw cause
    throw damaged('TIFF', cause instanceof RangeError ? 'it is truncated' : String(cause), { cause })
  }
}
