import { getDecoder, type GeoTIFFImage, type Pool } from 'geotiff'

export type DecoderParameters = Parameters<typeof getDecoder>[1]

const UNCOMPRESSED = 1
const HORIZONTAL_PREDICTOR = 2

function swapBytes(buffer: ArrayBufferLike, sampleBytes: number): ArrayBufferLike {
  const bytes = new Uint8Array(buffer)
  for (let start = 0; start + sampleBytes <= bytes.length; start += sampleBytes) {
    for (let low = start, high = start + sampleBytes - 1; low < high; low++, high--) {
      const byte = bytes[low]
      bytes[low] = bytes[high]
      bytes[high] = byte
    }
  }
  return buffer
}

/** geotiff reads long lists of offsets as if every file were little-endian, so this parses them in advance. */
export function readBigEndianLists(image: GeoTIFFImage, bytes: Uint8Array): void {
  const { deferredArrays, actualizedFields } = image.getFileDirectory()
  for (const [tag, { arrayOffset, itemSize, length }] of deferredArrays) {
    const list = bytes.subarray(arrayOffset, arrayOffset + itemSize * length)
    const values = Array.from({ length: list.length / itemSize }, (_, index) =>
      list.subarray(index * itemSize, (index + 1) * itemSize).reduce((value, byte) => value * 256 + byte, 0),
    )
    actualizedFields.set(tag, values)
  }
  deferredArrays.clear()
}

/**
 * geotiff undoes predictors as if every file were little-endian. This replaces its decoder pool, and swaps the bytes
 * before and after that step.
 */
export function bigEndianBlocks(sampleBytes: number): Pool {
  const bindParameters = (compression: number, parameters: DecoderParameters) => ({
    async decode(block: ArrayBufferLike) {
      const inflated = await (await getDecoder(compression, { ...parameters, predictor: 1 })).decode(block)
      if (parameters.predictor === 1) return inflated
      if (parameters.predictor === HORIZONTAL_PREDICTOR) swapBytes(inflated, sampleBytes)
      return swapBytes(await (await getDecoder(UNCOMPRESSED, parameters)).decode(inflated), sampleBytes)
    },
  })
  return { bindParameters } as unknown as Pool
}
