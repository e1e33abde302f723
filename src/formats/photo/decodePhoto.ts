import type { Raster } from '../../core/raster'
import { checkRasterSize } from '../checkRasterSize'
import type { DecodeJob } from '../decoding/DecodeJob'
import { damaged, FormatError, undecodable } from '../FormatError'
import { photoHeader } from './photoHeader'

const tooLarge = () => new FormatError('this browser cannot read back an image so large', 'Convert it to PNG')

function readOpaque(bitmap: ImageBitmap): Uint8Array {
  const { width, height } = bitmap
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })
  context?.drawImage(bitmap, 0, 0)
  const pixels = context?.getImageData(0, 0, width, height).data
  // A canvas past the browser's limit stays transparent, without an error.
  if (!pixels || pixels.at(-1) !== 255) throw tooLarge()
  return new Uint8Array(pixels.buffer)
}

/**
 * Reads pixels through WebGL. A 2D canvas premultiplies alpha, which would erase a splat map's other weights where it
 * is 0.
 */
function readTranslucent(bitmap: ImageBitmap): Uint8Array {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2')
  if (!gl) throw new FormatError('a WebP with alpha needs WebGL 2', 'Convert it to PNG')
  try {
    const texture = gl.createTexture()
    gl.bindTexture(gl.TEXTURE_2D, texture)
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap)
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer())
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
    const pixels = new Uint8Array(bitmap.width * bitmap.height * 4)
    gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
    if (gl.getError() !== gl.NO_ERROR) throw tooLarge()
    return pixels
  } finally {
    gl.getExtension('WEBGL_lose_context')?.loseContext()
  }
}

/** Mild privacy modes change a pixel by fewer 8-bit levels than this, which is no worse than the lossy compression. */
const HARMLESS_NOISE = 4

/** The strictest privacy modes give blank or random pixels for whatever a canvas holds. */
function checkCanvas(): void {
  const known = Uint8ClampedArray.from({ length: 16 * 16 * 4 }, (_, at) => (at % 4 === 3 ? 255 : (at * 37) % 256))
  const context = new OffscreenCanvas(16, 16).getContext('2d', { willReadFrequently: true })
  context?.putImageData(new ImageData(known, 16), 0, 0)
  if (context?.getImageData(0, 0, 16, 16).data.every((value, at) => Math.abs(value - known[at]) < HARMLESS_NOISE))
    return
  throw new FormatError(
    "this browser's privacy settings hide the pixels of images",
    'Convert it to PNG or lossless WebP',
  )
}

/** A JPEG ends with this marker, though some cameras append data of their own. */
const hasEndMarker = (bytes: Uint8Array) => bytes.some((byte, at) => byte === 0xff && bytes[at + 1] === 0xd9)

/** Decodes JPEG and lossy WebP with the browser's own decoders. */
export async function decodePhoto({ bytes, encoding = 'grey' }: DecodeJob): Promise<Raster> {
  const header = photoHeader(bytes)
  checkRasterSize(header.width, header.height)
  if (encoding !== 'grey') {
    const cause = `it is a lossy ${header.format}, and in "${encoding}" the slightest change of colour is a spike`
    throw new FormatError(cause, 'Use PNG or lossless WebP')
  }
  if (typeof createImageBitmap === 'undefined') {
    throw new FormatError(`it is a ${header.format} image, which only a browser can decode`, 'Convert it to PNG')
  }
  checkCanvas()
  const blob = new Blob([bytes as Uint8Array<ArrayBuffer>])
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: 'none', premultiplyAlpha: 'none' }).catch(
    (cause: unknown) => {
      if (header.format === 'JPEG' && !hasEndMarker(bytes)) throw damaged('JPEG', 'it is truncated', { cause })
      throw undecodable(header.format, cause, 'Convert it to PNG')
    },
  )
  try {
    const data = header.hasAlpha ? readTranslucent(bitmap) : readOpaque(bitmap)
    return { data, width: bitmap.width, height: bitmap.height, channels: 4, full: 255 }
  } finally {
    bitmap.close()
  }
}
