import type { GeoTIFFImage } from 'geotiff'
import { checkRasterSize } from '../checkRasterSize'
import { damaged, FormatError } from '../FormatError'
import { bigEndianBlocks, readBigEndianLists } from './bigEndian'
import { lercBlocks } from './lercBlocks'

export const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, MASK] = [0, 1, 2, 4]
export const [UNSIGNED, SIGNED, FLOAT] = [1, 2, 3]
const LERC = 34887
/** None, LZW, JPEG, Deflate under both its numbers, PackBits, LERC and Zstandard. */
const COMPRESSIONS = [1, 5, 7, 8, 32946, 32773, LERC, 50000]
/** geotiff inflates all the blocks of a read at once, so a file is read in runs of rows of about this many pixels. */
const RUN_PIXELS = 2 ** 20

export function photometric(image: GeoTIFFImage): number {
  return image.getFileDirectory().getValue('PhotometricInterpretation') ?? BLACK_IS_ZERO
}

export function needsColourConversion(image: GeoTIFFImage): boolean {
  return photometric(image) > RGB && photometric(image) !== MASK
}

/** Whether geotiff can unpack this kind of sample. */
function isReadable(image: GeoTIFFImage): boolean {
  const [format, bits] = [image.getSampleFormat(), image.getBitsPerSample()]
  if (format === UNSIGNED) return bits <= 8 || bits === 16 || bits === 32 || (bits < 16 && image.littleEndian)
  return (format === SIGNED && [8, 16, 32].includes(bits)) || (format === FLOAT && [16, 32, 64].includes(bits))
}

/** Makes an image ready to be read, or refuses it before its pixels are allocated. */
export async function prepareImage(image: GeoTIFFImage, bytes: Uint8Array): Promise<void> {
  if (!image.littleEndian) readBigEndianLists(image, bytes)
  const directory = image.getFileDirectory()
  const [width, height, bits] = [image.getWidth(), image.getHeight(), image.getBitsPerSample()]
  checkRasterSize(width, height)
  const compression = directory.getValue('Compression') ?? 1
  if (!COMPRESSIONS.includes(compression)) {
    throw new FormatError(`its TIFF compression (${compression}) is not supported`, 'Export it with Deflate or LZW')
  }
  if (!isReadable(image)) {
    const kind = ['integer', 'integer', 'float'][image.getSampleFormat() - 1] ?? 'complex'
    throw new FormatError(`its ${bits}-bit ${kind} samples are not supported`, 'Export it as 32-bit floats')
  }
  if (bits === 64 && (await directory.loadValue('Predictor')) === 2) {
    throw new FormatError('it has 64-bit samples with predictor 2', 'Export it as 32-bit floats, or with predictor 3')
  }
  const offsets = await directory.loadValue(image.isTiled ? 'TileOffsets' : 'StripOffsets')
  const lengths = await directory.loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts')
  const blocks = Math.ceil(width / image.getTileWidth()) * Math.ceil(height / image.getTileHeight())
  if (!offsets || !lengths || !(blocks > 0 && offsets.length >= blocks)) throw damaged('TIFF', 'its pixels are missing')
  for (let block = 0; block < offsets.length; block++) {
    if (Number(offsets[block]) + Number(lengths[block]) <= bytes.length) continue
    throw damaged('TIFF', `it is truncated at byte ${bytes.length}`)
  }
}

function poolFor(image: GeoTIFFImage) {
  if (image.getFileDirectory().getValue('Compression') === LERC) return lercBlocks(image)
  return image.littleEndian ? undefined : bigEndianBlocks(image.getBitsPerSample() / 8)
}

/**
 * Calls `take` with the given bands, interleaved, for one run of rows at a time. `offset` is the number of values
 * before the run.
 */
export async function readPixels(
  image: GeoTIFFImage,
  samples: number[],
  take: (values: ArrayLike<number>, offset: number) => void,
): Promise<void> {
  const [width, height, blockRows] = [image.getWidth(), image.getHeight(), image.getTileHeight()]
  const rows = Math.ceil(RUN_PIXELS / width / blockRows) * blockRows
  const pool = poolFor(image)
  for (let top = 0; top < height; top += rows) {
    const options = { window: [0, top, width, Math.min(top + rows, height)], interleave: true as const, pool }
    const run = needsColourConversion(image) ? image.readRGB(options) : image.readRasters({ ...options, samples })
    take(await run, top * width * samples.length)
  }
}
