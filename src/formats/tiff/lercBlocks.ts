import { getDecoder, type GeoTIFFImage, type Pool } from 'geotiff'
import Lerc from 'lerc'
import type { DecoderParameters } from './bigEndian'

/** The TIFF compressions that a LERC block may be wrapped in: none, Deflate and Zstandard. */
const WRAPPERS = [1, 8, 50000]
const CHUNKY = 1

/** LERC keeps the alpha of an 8-bit image as its mask, and not as a band. */
function withAlpha(values: ArrayLike<number>, channels: number, mask?: Uint8Array | null): Uint8Array {
  const pixels = new Uint8Array((values.length / channels) * (channels + 1))
  for (let pixel = 0, from = 0, to = 0; from < values.length; pixel++) {
    for (let channel = 0; channel < channels; channel++) pixels[to++] = values[from++]
    pixels[to++] = mask?.[pixel] === 0 ? 0 : 255
  }
  return pixels
}

/** geotiff drops LERC's mask, so that voids come out as 0. This stand-in for its pool gives them the no-data value. */
export function lercBlocks(image: GeoTIFFImage): Pool {
  const bindParameters = (_: number, parameters: DecoderParameters & { LercParameters?: number[] }) => ({
    async decode(block: ArrayBufferLike) {
      const wrapper = await getDecoder(WRAPPERS[parameters.LercParameters?.[1] ?? 0], { ...parameters, predictor: 1 })
      const { pixels, mask, dimCount } = Lerc.decode(await wrapper.decode(block), { returnPixelInterleavedDims: true })
      const [values] = pixels
      if (image.planarConfiguration === CHUNKY && dimCount < image.getSamplesPerPixel())
        return withAlpha(values, dimCount, mask).buffer
      const noData = values instanceof Float32Array || values instanceof Float64Array ? NaN : image.getGDALNoData()
      for (let pixel = 0; mask && noData !== null && pixel < mask.length; pixel++) {
        if (!mask[pixel]) values.fill(noData, pixel * dimCount, (pixel + 1) * dimCount)
      }
      return values.buffer
    },
  })
  return { bindParameters } as unknown as Pool
}
