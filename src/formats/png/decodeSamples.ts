import { decode } from 'fast-png'
import { unzlibSync, zlibSync } from 'fflate'
import { concatenate } from '../../core/concatenate'
import { damaged } from '../FormatError'
import { HEADER_LENGTH, SIGNATURE, type PngFile, type PngHeader } from './parsePng'
import { passesOf, type Pass } from './passes'

export type Samples = Uint8Array | Uint16Array

/** One array element for each stored sample, in rows from the top. */
export function decodeSamples({ header, compressed }: PngFile): Samples {
  if (header.depth >= 8) return decodeRows(header, compressed)

  const samples = new Uint8Array(header.width * header.height)
  // fast-png leaves samples under 8 bits packed, and misreads them when interlaced, so each pass is decoded separately.
  const inflated = unzlibSync(concatenate(compressed))
  let offset = 0
  for (const pass of passesOf(header)) {
    const stored = zlibSync(inflated.subarray(offset, offset + pass.byteLength), { level: 0 })
    const packed = decodeRows({ ...header, width: pass.width, height: pass.height, interlaced: false }, [stored])
    unpack(packed, pass, header, samples)
    offset += pass.byteLength
  }
  return samples
}

function unpack(packed: Samples, pass: Pass, { width, depth }: PngHeader, samples: Uint8Array): void {
  const rowBytes = packed.length / pass.height
  const mask = (1 << depth) - 1
  for (let row = 0; row < pass.height; row++) {
    let target = (pass.y + row * pass.stepY) * width + pass.x
    for (let bit = 0; bit < pass.width * depth; bit += depth, target += pass.stepX) {
      samples[target] = (packed[row * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & mask
    }
  }
}

/**
 * Rebuilds a PNG with only the header and the pixels, because fast-png throws on flaws in chunks that do not matter
 * here.
 */
function decodeRows({ width, height, depth, colourType, interlaced }: PngHeader, compressed: Uint8Array[]): Samples {
  const header = new Uint8Array(HEADER_LENGTH)
  header.set([...bigEndian(width), ...bigEndian(height), depth, colourType, 0, 0, Number(interlaced)])
  const file = concatenate([
    Uint8Array.from(SIGNATURE),
    ...chunk('IHDR', header),
    ...compressed.flatMap((piece) => chunk('IDAT', piece)),
    ...chunk('IEND', new Uint8Array()),
  ])
  try {
    return decode(file, { checkCrc: false }).data as Samples
  } catch (cause) {
    throw damaged('PNG', 'its rows of pixels do not decode', { cause })
  }
}

const BLANK_CHECKSUM = new Uint8Array(4)

function chunk(type: string, data: Uint8Array): Uint8Array[] {
  const start = Uint8Array.of(...bigEndian(data.length), ...Array.from(type, (letter) => letter.charCodeAt(0)))
  return [start, data, BLANK_CHECKSUM]
}

function bigEndian(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 255)
}
