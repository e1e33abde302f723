import { checkFileSize } from '../checkRasterSize'
import { FormatError, undecodable } from '../FormatError'
import { extensionOf } from '../raw/fileName'
import type { PackedFile } from './unpack'

const [HAS_EXTRA, HAS_NAME] = [4, 8]
/** Deflate expands by about a thousand at most, so a slice inflates to some 16 MB. */
const SLICE_BYTES = 16_384

async function inflate(bytes: Uint8Array, take: (chunk: Uint8Array, at: number) => void): Promise<number> {
  let start = 0
  const slices = new ReadableStream({
    pull(controller) {
      if (start < bytes.length) controller.enqueue(bytes.slice(start, (start += SLICE_BYTES)))
      else controller.close()
    },
  })
  const reader = slices.pipeThrough(new DecompressionStream('gzip')).getReader()
  let length = 0
  try {
    for (let chunk; (chunk = (await reader.read()).value); length += chunk.length) take(chunk, length)
    return length
  } catch (cause) {
    reader.cancel().catch(() => {})
    throw cause instanceof FormatError
      ? cause
      : undecodable('gzip file', cause, 'Download it again, or unpack it first')
  }
}

function storedName(bytes: Uint8Array): string | undefined {
  if (!(bytes[3] & HAS_NAME)) return undefined
  const start = bytes[3] & HAS_EXTRA ? 12 + bytes[10] + 256 * bytes[11] : 10
  return new TextDecoder('latin1').decode(bytes.subarray(start, bytes.indexOf(0, start)))
}

export async function gunzip({ bytes, name, projection }: PackedFile): Promise<PackedFile> {
  // The length in a gzip file wraps at 4 GiB. A first pass that keeps nothing finds the true one before memory is taken.
  const unpacked = new Uint8Array(await inflate(bytes, (chunk, at) => checkFileSize(at + chunk.length)))
  await inflate(bytes, (chunk, at) => unpacked.set(chunk, at))
  return { bytes: unpacked, name: extensionOf(name) ? name : (storedName(bytes) ?? name), projection }
}
