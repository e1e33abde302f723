import { viewOf } from '../fileContents'
import { damaged } from '../FormatError'

export interface PhotoHeader {
  format: 'JPEG' | 'WebP'
  width: number
  height: number
  hasAlpha: boolean
}

/** The JPEG markers C0 to CF start a frame, except for these three. */
const NOT_FRAMES = [0xc4, 0xc8, 0xcc]

function jpegHeader(view: DataView): PhotoHeader {
  for (let at = 2; at + 9 <= view.byteLength && view.getUint8(at) === 0xff;) {
    const marker = view.getUint8(at + 1)
    if (marker >> 4 === 0xc && !NOT_FRAMES.includes(marker)) {
      return { format: 'JPEG', width: view.getUint16(at + 7), height: view.getUint16(at + 5), hasAlpha: false }
    }
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2)
  }
  throw damaged('JPEG', 'it has no frame header')
}

function webpHeader(view: DataView): PhotoHeader {
  if (view.byteLength < 30 || view.byteLength < view.getUint32(4, true) + 8) throw damaged('WebP', 'it is truncated')
  const bits = (at: number, shift: number, count: number) => (view.getUint32(at, true) >>> shift) % 2 ** count
  const header = (width: number, height: number, alpha: number) =>
    ({ format: 'WebP', width, height, hasAlpha: alpha === 1 }) as const
  // The first chunk is 'VP8X' (extended), 'VP8L' (lossless) or 'VP8 ' (lossy).
  const kind = String.fromCharCode(view.getUint8(15))
  if (kind === 'X') return header(bits(24, 0, 24) + 1, bits(26, 8, 24) + 1, bits(20, 4, 1))
  if (kind === 'L') return header(bits(21, 0, 14) + 1, bits(21, 14, 14) + 1, bits(21, 28, 1))
  return header(bits(26, 0, 14), bits(26, 16, 14), 0)
}

export function photoHeader(bytes: Uint8Array): PhotoHeader {
  const view = viewOf(bytes)
  return bytes[0] === 0xff ? jpegHeader(view) : webpHeader(view)
}
