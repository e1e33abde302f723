import { checkRasterSize } from '../checkRasterSize'
import { damaged, FormatError } from '../FormatError'
import { crc32 } from '../../core/crc32'
import { viewOf } from '../fileContents'

export interface PngHeader {
  width: number
  height: number
  /** Bits in one sample. */
  depth: number
  colourType: number
  /** Samples stored for one pixel: a palette index is one. */
  channels: number
  interlaced: boolean
}

/** The chunks that decide pixel values. The others may be damaged without harm. */
export interface PngFile {
  header: PngHeader
  /** RGB triples, only if the pixels are indices. */
  palette?: Uint8Array
  /** An alpha for each palette entry, or else the one colour that is transparent. */
  transparency?: Uint8Array
  /** The pieces of one zlib stream. */
  compressed: Uint8Array[]
}

export const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]

/** A chunk's length, type and checksum. */
const CHUNK_OVERHEAD = 12
export const HEADER_LENGTH = 13

const INDEXED = 3
const COLOUR_TYPES: Partial<Record<number, { channels: number; depths: number[] }>> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
}

/** Checks a PNG's structure and size, and finds its parts without copying or inflating them. */
export function parsePng(bytes: Uint8Array): PngFile {
  const chunks = readChunks(bytes)
  const named = (wanted: string) => chunks.filter(({ type }) => type === wanted).map(({ data }) => data)

  const header = readHeader(named('IHDR')[0])
  const compressed = named('IDAT')
  if (compressed.length === 0) throw damaged('PNG', 'it has no pixel data')

  const palette = header.colourType === INDEXED ? named('PLTE')[0] : undefined
  if (header.colourType === INDEXED && !palette) throw damaged('PNG', 'its palette is missing')
  return { header, palette, transparency: named('tRNS')[0], compressed }
}

function readChunks(bytes: Uint8Array): { type: string; data: Uint8Array }[] {
  if (bytes.subarray(0, SIGNATURE.length).some((byte, i) => byte !== SIGNATURE[i])) {
    throw new FormatError("the PNG's signature is damaged, as by a transfer in text mode", 'Copy it again as binary')
  }

  const view = viewOf(bytes)
  const chunks = []
  for (let start = SIGNATURE.length; start + CHUNK_OVERHEAD <= bytes.length;) {
    const end = start + CHUNK_OVERHEAD + view.getUint32(start)
    if (end > bytes.length) break

    const type = String.fromCharCode(...bytes.subarray(start + 4, start + 8))
    if (type === 'IEND') return chunks
    // A chunk whose type starts with a capital letter is one that a decoder may not skip.
    if (!/^[a-z]/.test(type) || type === 'tRNS') {
      if (crc32(bytes.subarray(start + 4, end - 4)) !== view.getUint32(end - 4)) {
        throw damaged('PNG', `the chunk at byte ${start} fails its checksum`)
      }
      chunks.push({ type, data: bytes.subarray(start + 8, end - 4) })
    }
    start = end
  }
  throw new FormatError(`the PNG is truncated at byte ${bytes.length}`, 'Export or download it again')
}

function readHeader(data: Uint8Array | undefined): PngHeader {
  if (data?.length !== HEADER_LENGTH) throw damaged('PNG', 'its header is missing')

  const view = viewOf(data)
  const width = view.getUint32(0)
  const height = view.getUint32(4)
  if (width === 0 || height === 0) throw damaged('PNG', `its header gives a size of ${width} × ${height}`)
  checkRasterSize(width, height)

  const [depth, colourType, compression, filter, interlace] = data.subarray(8)
  const layout = COLOUR_TYPES[colourType]
  if (!layout?.depths.includes(depth)) throw damaged('PNG', `there is no ${depth}-bit colour type ${colourType}`)
  if (compression !== 0 || filter !== 0 || interlace > 1) {
    throw damaged('PNG', 'its header names an unknown compression, filter or interlace method')
  }
  return { width, height, depth, colourType, channels: layout.channels, interlaced: interlace === 1 }
}
