import type { GeoTIFF, GeoTIFFImage } from 'geotiff'
import { needsColourConversion, prepareImage, readPixels } from './readPixels'

/** The bits of NewSubfileType. */
const [OVERVIEW, MASK] = [1, 4]
/** The values of ExtraSamples. */
const ALPHAS = [1, 2]
/**
 * A mask comes after its image or that image's overviews. The limit also stops the search if the images form a loop.
 */
const MAX_IMAGES = 40

async function internalMask(tiff: GeoTIFF, bytes: Uint8Array): Promise<GeoTIFFImage | undefined> {
  for (let index = 1; index < MAX_IMAGES; index++) {
    if (!(await tiff.requestIFD(index - 1)).nextIFDByteOffset) break
    const image = await tiff.getImage(index)
    const kind = Number(await image.getFileDirectory().loadValue('NewSubfileType'))
    if (kind & OVERVIEW) continue
    // Any other image starts the next page, and later masks belong to that page.
    if (!(kind & MASK)) break
    await prepareImage(image, bytes)
    return image
  }
  return undefined
}

/** Calls `mark` with the index of each pixel that an internal mask hides or, with `usesAlpha`, that is transparent. */
export async function findMaskedPixels(
  tiff: GeoTIFF,
  bytes: Uint8Array,
  usesAlpha: boolean,
  mark: (pixel: number) => void,
): Promise<void> {
  const image = await tiff.getImage()
  const markZeros = (values: ArrayLike<number>, offset: number) => {
    for (let at = 0; at < values.length; at++) if (values[at] === 0) mark(offset + at)
  }
  const mask = await internalMask(tiff, bytes)
  if (mask?.getWidth() === image.getWidth()) await readPixels(mask, [0], markZeros)

  const extras = Array.from((await image.getFileDirectory().loadValue('ExtraSamples')) ?? [], Number)
  const alpha = extras.findIndex((kind) => ALPHAS.includes(kind))
  if (usesAlpha && alpha >= 0 && !needsColourConversion(image))
    await readPixels(image, [image.getSamplesPerPixel() - extras.length + alpha], markZeros)
}

/** Calls `mark` with each pixel of the blocks that a sparse file leaves out. geotiff gives zeros for them. */
export async function findSparsePixels(image: GeoTIFFImage, mark: (pixel: number) => void): Promise<void> {
  const lengths = (await image.getFileDirectory().loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts'))!
  const [width, blockWidth, blockHeight] = [image.getWidth(), image.getTileWidth(), image.getTileHeight()]
  for (let row = 0; row < image.getHeight(); row++) {
    let block = Math.floor(row / blockHeight) * Math.ceil(width / blockWidth)
    for (let left = 0; left < width; left += blockWidth) {
      if (Number(lengths[block++])) continue
      for (let column = left; column < Math.min(left + blockWidth, width); column++) mark(row * width + column)
    }
  }
}
