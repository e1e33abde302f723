import { GRID_SIGNATURE } from './ascii/gridSignature'
import type { Decode, DecodeJob } from './decoding/DecodeJob'
import { startOf, viewOf } from './fileContents'
import { emptyFile, FormatError, unknownFormat } from './FormatError'
import { extensionOf, RAW_EXTENSIONS } from './raw/fileName'
import { losslessChunk } from './webp/losslessChunk'

/** Two ways to load the same decoder on demand: as a function for this thread, and as a worker. */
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
const LOSSLESS_WEBP: Decoder = {
  load: async () => (await import('./webp/decodeLosslessWebp')).decodeLosslessWebp,
  worker: () => import('./webp/webpWorker?worker&inline'),
}
const ASCII_GRID: Decoder = {
  load: async () => (await import('./ascii/decodeAsciiGrid')).decodeAsciiGrid,
  worker: () => import('./ascii/asciiWorker?worker&inline'),
  pixels: (bytes) => bytes.length,
}
const XYZ_GRID: Decoder = {
  load: async () => (await import('./ascii/decodeXyzGrid')).decodeXyzGrid,
  worker: () => import('./ascii/xyzWorker?worker&inline'),
  pixels: (bytes) => bytes.length,
}
/** Unpacks an archive. It loads like a decoder, but returns the file inside instead of a raster. */
export const ARCHIVE = {
  load: async () => (await import('./archive/unpack')).unpack,
  worker: () => import('./archive/archiveWorker?worker&inline'),
}

const CONVERT = 'Convert it to PNG, with 16 bits for heights, or to GeoTIFF'

/* eslint-disable no-control-regex -- Signatures are binary. They match the file's start, one character to a byte. */
const DECODERS: readonly [RegExp, Decoder][] = [
  // This matches only half of the signature, so that the decoder can report a file whose line ends were converted.
  [/^\x89PNG/, PNG],
  [/^(\xff\xd8\xff|RIFF.{4}WEBP)/s, PHOTO],
  [/^(II[*+]\x00|MM\x00[*+])/, TIFF],
  [/^v\/1\x01/, EXR],
  [GRID_SIGNATURE, ASCII_GRID],
]
/** Text with a line of three numbers in it. */
const XYZ_SIGNATURE = /^(?!.*[\0-\x08])(.*[\r\n])?[ \t]*("?-?\d[\d.,e+-]{0,24}"?[ \t,;]+){2}"?-?\d/is
const ARCHIVE_SIGNATURE = /^(PK(\x03\x04|\x05\x06)|\x1f\x8b\x08)/

/** Files that are often given by mistake, listed so that their refusal can name them. */
const REFUSED: readonly [signature: RegExp, name: string, remedy: string][] = [
  [/^GIF8[79]a/, 'a GIF image', CONVERT],
  [/^BM.{4}\x00{4}/s, 'a BMP image', CONVERT],
  [/^DDS \x7c\x00/, 'a DDS texture', CONVERT],
  [/^TERRAGENTERRAIN/, 'a Terragen terrain', CONVERT],
  [/^(\0\0\0\x0cjP|\xff\x4f\xff\x51)/, 'a JPEG 2000 image', CONVERT],
  [/^.{4}ftyp/s, 'an AVIF or HEIF image, or a video', CONVERT],
  [/^(CDF[\x01\x02\x05]|\x89HDF)/, 'a NetCDF or HDF file', CONVERT],
  [/^EHFA_HEADER/, 'an ERDAS image', CONVERT],
  [/^UHL1/, 'a DTED file', CONVERT],
  [/^DS(AA\s|[BR]B)/, 'a Surfer grid', CONVERT],
  [/^(Lerc2 |CntZImage)/, 'a bare LERC block', CONVERT],
  [/^LASF/, 'a point cloud', 'Grid it to a GeoTIFF'],
  [/^glTF[\x01\x02]\0/, 'a glTF model', 'Give a model of the ground as surface'],
  [/^%PDF-/, 'a PDF document', 'Check that it is the right file'],
  [/^(\xff\xfe([\t-~]\0){8}|\xfe\xff(\0[\t-~]){8}|n\0c\0o\0l\0s\0)/i, 'UTF-16 text', 'Save it with the encoding UTF-8'],
  [
    /^(7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar)/s,
    'an archive other than ZIP or gzip',
    'Unpack it first',
  ],
  [ARCHIVE_SIGNATURE, 'an archive inside an archive', 'Unpack it first'],
  [
    /^(\xef\xbb\xbf)?\s*<(!doctype html|!--|html|head|body)/i,
    'an HTML page',
    'Many servers send one in place of a missing file, so check the URL and that the file is there',
  ],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Run "git lfs pull" to get the file itself'],
  [/^(\xef\xbb\xbf)?\s*(<\?xml|\{\s*"\w+"\s*:)/, 'XML or JSON text', "It may be a server's error, so check the URL"],
]
/* eslint-enable no-control-regex */

export function isArchive({ bytes }: DecodeJob): boolean {
  return ARCHIVE_SIGNATURE.test(startOf(bytes))
}

export function chooseDecoder({ bytes, format, name, result, heightChannel }: DecodeJob): Decoder {
  if (bytes.length === 0) throw emptyFile()
  const start = startOf(bytes)
  // Heights can spell a signature by chance, so a stated format wins.
  const known = format ? RAW : DECODERS.find(([signature]) => signature.test(start))?.[1]
  if (heightChannel && known !== EXR)
    throw new FormatError('it is no EXR, so it has no named channels', 'Leave heightChannel out')
  if (known) return start.startsWith('RIFF') && known === PHOTO && losslessChunk(bytes) ? LOSSLESS_WEBP : known
  const refused = REFUSED.find(([signature]) => signature.test(start))
  if (refused) throw new FormatError(`it is ${refused[1]}`, refused[2])

  const extension = extensionOf(name)
  if (RAW_EXTENSIONS.includes(extension)) return RAW
  if (/^(xyz|csv)$/.test(extension) || XYZ_SIGNATURE.test(start)) return XYZ_GRID
  if (extension === 'asc') return ASCII_GRID
  const claimsSignature = /^(png|jpe?g|webp|tiff?|exr)$/.test(extension)
  if (result !== 'raster' && !claimsSignature) return RAW
  throw unknownFormat(bytes, CONVERT)
}
