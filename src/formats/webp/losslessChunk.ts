import { viewOf } from '../fileContents'

const [RIFF_HEADER, CHUNK_HEADER] = [12, 8]
const VP8L = 0x5650384c

/** The pixel data of a WebP, if it is a lossless still image. */
export function losslessChunk(bytes: Uint8Array): Uint8Array | undefined {
  const view = viewOf(bytes)
  for (let at = RIFF_HEADER; at + CHUNK_HEADER <= bytes.length;) {
    const [start, length] = [at + CHUNK_HEADER, view.getUint32(at + 4, true)]
    if (view.getUint32(at) === VP8L) return bytes.subarray(start, start + length)
    at = start + length + (length % 2)
  }
  return undefined
}
