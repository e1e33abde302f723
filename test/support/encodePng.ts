import { zlibSync } from 'fflate'

export interface PngImage {
  width: number
  height: number
  /** Stored values in rows from the top, channels interleaved. */
  samples: ArrayLike<number>
  /** 8 by default. */
  depth?: number
  /** 0 grey (the default), 2 RGB, 3 palette, 4 grey and alpha, 6 RGBA. */
  colourType?: number
  interlaced?: boolean
  /** Chunks to put before the pixels, by type. */
  chunks?: Record<string, ArrayLike<number>>
  /** Spoils the filtered rows before they are compressed. */
  editRows?: (rows: number[]) => number[]
}

export const CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 }

/** The pass in which each pixel of an 8 × 8 block is stored. */
const INTERLACE = ['16462646', '77777777', '56565656', '77777777', '36463646', '77777777', '56565656', '77777777']

const IDAT_BYTES = 97

/** Writes any kind of PNG, using every row filter in turn. It shares no code with the decoder. */
export function encodePng(image: PngImage): Uint8Array {
  const { width, height, depth = 8, colourType = 0, interlaced, chunks = {}, editRows = (rows) => rows } = image
  const compressed = zlibSync(Uint8Array.from(editRows(filteredRows(image))))
  const pieces = Array.from({ length: Math.ceil(compressed.length / IDAT_BYTES) }, (_, i) =>
    compressed.subarray(i * IDAT_BYTES, (i + 1) * IDAT_BYTES),
  )
  return pngOfChunks([
    ['IHDR', [...uint32(width), ...uint32(height), depth, colourType, 0, 0, interlaced ? 1 : 0]],
    ...Object.entries(chunks),
    ...pieces.map((piece) => ['IDAT', piece]),
    ['IEND', []],
  ])
}

export function pngOfChunks(chunks): Uint8Array {
  const bytes = chunks.flatMap(([type, data]) => {
    const body = [...new TextEncoder().encode(type), ...Array.from(data)]
    return [...uint32(data.length), ...body, ...uint32(checksum(body))]
  })
  return Uint8Array.from([137, 80, 78, 71, 13, 10, 26, 10, ...bytes])
}

export const uint32 = (value) => [value >>> 24, (value >>> 16) & 255, (value >>> 8) & 255, value & 255]

function checksum(bytes) {
  let crc = ~0
  for (const byte of bytes) {
    crc ^= byte
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1
  }
  return ~crc
}

function filteredRows({ width, height, samples, depth = 8, colourType = 0, interlaced }: PngImage) {
  const channels = CHANNELS[colourType]
  const rows = []
  for (const pass of interlaced ? '1234567' : '1') {
    let above = []
    for (let y = 0; y < height; y++) {
      let bits = ''
      for (let x = 0; x < width; x++) {
        if (interlaced && INTERLACE[y % 8][x % 8] !== pass) continue
        for (let channel = 0; channel < channels; channel++) {
          bits += samples[(y * width + x) * channels + channel].toString(2).padStart(depth, '0')
        }
      }
      if (!bits) continue
      const row = bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, '0'), 2))
      rows.push(filter(rows.length % 5, row, above, Math.ceil((depth * channels) / 8)))
      above = row
    }
  }
  return rows.flat()
}

function filter(type, row, above, pixelBytes) {
  const differences = row.map((byte, i) => {
    const [left, up, corner] = [row[i - pixelBytes] ?? 0, above[i] ?? 0, above[i - pixelBytes] ?? 0]
    const error = (value) => Math.abs(left + up - corner - value)
    const paeth = [left, up, corner].sort((a, b) => error(a) - error(b))[0]
    return (byte - [0, left, up, (left + up) >> 1, paeth][type]) & 255
  })
  return [type, ...differences]
}
