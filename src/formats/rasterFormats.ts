import type { Decode, DecodeJob } from './decoding/DecodeJob'
import { viewOf } from './fileContents'
import { emptyFile, FormatError } from './FormatError'
import { extensionOf, RAW_EXTENSIONS } from './raw/fileName'

/** The same decoder twice, each loaded on demand: as a function, and inside a worker. */
export interface Decoder {
  load(): Promise<Decode>
  worker(): Promise<{ default: new (options: { name: string }) => Worker }>
  /** The most pixels that the file can hold, where its first bytes tell. */
  pixels?(bytes: Uint8Array): number
}

const PNG: Decoder = {
  load: async () => (await import('./png/decodePng')).decodePng,
  worker: () => import('./png/pngWorker?worker&inline'),
  pixels(bytes) {
    const view = viewOf(bytes)
    return bytes.length < 24 ? 0 : view.getUint32(16) * view.getUint32(20)
  },
}
const RAW: Decoder = {
  load: async () => (await import('./raw/decodeRaw')).decodeRaw,
  worker: () => import('./raw/rawWorker?worker&inline'),
  pixels: (bytes) => bytes.length,
}
const PHOTO: Decoder = {
  load: async () => (await import('./photo/decodePhoto')).decodePhoto,
  worker: () => import('./photo/photoWorker?worker&inline'),
}
const TIFF: Decoder = {
  load: async () => (await import('./tiff/decodeTiff')).decodeTiff,
  worker: () => import('./tiff/tiffWorker?worker&inline'),
}
const EXR: Decoder = {
  load: async () => (await import('./exr/decodeExr')).decodeExr,
  worker: () => import('./exr/exrWorker?worker&inline'),
}

const CONVERT = 'Convert it to PNG, with 16 bits for heights, or to GeoTIFF'

/* eslint-disable no-control-regex -- Signatures are binary. They match the file's start, one character to a byte. */
const DECODERS: readonly [RegExp, Decoder][] = [
  // Only the first half of the signature, so that the decoder can report a file whose line ends were converted.
  [/^\x89PNG/, PNG],
  [/^(\xff\xd8\xff|RIFF.{4}WEBP)/s, PHOTO],
  [/^(II[*+]\x00|MM\x00[*+])/, TIFF],
  [/^v\/1\x01/, EXR],
]

/** Files that are often given by mistake, listed so that their refusal can name them. */
const REFUSED: readonly [signature: RegExp, name: string, remedy: string][] = [
  [/^GIF8[79]a/, 'a GIF image', CONVERT],
  [/^BM.{4}\x00{4}/s, 'a BMP image', CONVERT],
  [/^DDS \x7c\x00/, 'a DDS texture', CONVERT],
  [/^TERRAGENTERRAIN/, 'a Terragen terrain', CONVERT],
  [/^(\xef\xbb\xbf)?\s*ncols\s/i, 'an Esri ASCII grid', CONVERT],
  [/^(PK\x03\x04|\x1f\x8b\x08)/, 'a compressed archive', 'Unpack it first'],
  [
    /^(\xef\xbb\xbf)?\s*<(!doctype html|!--|html|head|body)/i,
    'an HTML page',
    'Many servers send one in place of a missing file, so check the URL and that the file is there',
  ],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Run "git lfs pull" to get the file itself'],
  [/^(\xef\xbb\xbf)?\s*(<\?xml|\{\s*"\w+"\s*:)/, 'XML or JSON text', "It may be a server's error, so check the URL"],
]
/* eslint-enable no-control-regex */

const SIGNATURE_BYTES = 256

export function chooseDecoder({ bytes, format, name, result }: DecodeJob): Decoder {
  if (bytes.length === 0) throw emptyFile()
  // Heights can spell a signature by chance, so a stated format wins.
  if (format) return RAW

  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES))
  const known = DECODERS.find(([signature]) => signature.test(start))
  if (known) return known[1]
  const refused = REFUSED.find(([signature]) => signature.test(start))
  if (refused) throw new FormatError(`it is ${refused[1]}`, refused[2])

  const extension = extensionOf(name)
  const claimsSignature = /^(png|jpe?g|webp|tiff?|exr)$/.test(extension)
  if (result === 'raster' ? RAW_EXTENSIONS.includes(extension) : !claimsSignature) return RAW
  const hex = Array.from(bytes.subarray(0, 8), (byte) => byte.toString(16).padStart(2, '0')).join(' ')
  throw new FormatError(`its format is unknown (it starts with the bytes ${hex})`, CONVERT)
}
