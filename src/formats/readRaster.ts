import type { Raster } from '../core/raster'
import { FormatError } from './FormatError'
import { identifyFormat } from './rasterFormats'

const CONVERT = 'Convert it to PNG, with 16 bits for heights'

/**
 * Decodes a PNG to its stored values: gamma and colour profiles are ignored, and alpha is not premultiplied.
 * A palette becomes RGB, and a transparent colour becomes an alpha channel.
 *
 * @param label What errors call the file.
 */
export async function readRaster(bytes: Uint8Array | ArrayBuffer, label = 'the image'): Promise<Raster> {
  try {
    return await decode(asBytes(bytes))
  } catch (cause) {
    throw new Error(`Cannot read ${label}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause })
  }
}

function asBytes(bytes: Uint8Array | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  // Unlike instanceof, this holds for a buffer from another frame.
  if (typeof bytes?.byteLength === 'number') return new Uint8Array(bytes)
  throw new FormatError('it is not a Uint8Array or an ArrayBuffer', 'Get the bytes of a URL or Blob with readSource')
}

function decode(bytes: Uint8Array): Promise<Raster> {
  if (bytes.length === 0) throw new FormatError('the file is empty', 'Export or download it again')

  const format = identifyFormat(bytes)
  if (!format) {
    const start = Array.from(bytes.subarray(0, 8), (byte) => byte.toString(16).padStart(2, '0')).join(' ')
    throw new FormatError(`its format is unknown (it starts with the bytes ${start})`, CONVERT)
  }
  if (!format.decode) throw new FormatError(`it is ${format.name}, not a PNG`, format.remedy ?? CONVERT)
  return format.decode(bytes)
}
