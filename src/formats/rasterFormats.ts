import type { Raster } from '../core/raster'

interface RasterFormat {
  name: string
  /** Matches the start of the file, read as one character per byte. */
  signature: RegExp
  /** Loads its decoder on demand. A format without one is listed so that its refusal can name it. */
  decode?: (bytes: Uint8Array) => Promise<Raster>
  /** What to do about a format without a decoder, when converting it is not the answer. */
  remedy?: string
}

/* eslint-disable no-control-regex -- Signatures are binary. */
const RASTER_FORMATS: readonly RasterFormat[] = [
  {
    name: 'a PNG image',
    // Only the first half of the signature, so that the decoder can report a file whose line ends were converted.
    signature: /^\x89PNG/,
    decode: async (bytes) => (await import('./png/decodePng')).decodePng(bytes),
  },
  { name: 'a JPEG image', signature: /^\xff\xd8\xff/ },
  { name: 'a WebP image', signature: /^RIFF.{4}WEBP/s },
  { name: 'a GIF image', signature: /^GIF8[79]a/ },
  { name: 'a TIFF image', signature: /^(II[*+]\x00|MM\x00[*+])/ },
  { name: 'an OpenEXR image', signature: /^v\/1\x01/ },
  { name: 'a compressed archive', signature: /^(PK\x03\x04|\x1f\x8b\x08)/, remedy: 'Unpack it first' },
  {
    name: 'an HTML page',
    signature: /^(\xef\xbb\xbf)?\s*<(!doctype html|!--|html|head|body)/i,
    remedy: 'Many servers send one in place of a missing file, so check the URL and that the file is there',
  },
  {
    name: 'a Git LFS pointer',
    signature: /^version https:\/\/git-lfs/,
    remedy: 'Run "git lfs pull" to get the file itself',
  },
]
/* eslint-enable no-control-regex */

const SIGNATURE_BYTES = 256

export function identifyFormat(bytes: Uint8Array): RasterFormat | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES))
  return RASTER_FORMATS.find(({ signature }) => signature.test(start))
}
