import { Unzlib } from 'fflate'
import { damaged } from '../FormatError'
import type { PngFile } from './parsePng'
import { passesOf } from './passes'

/** Deflate expands by about a thousand at most, so a slice inflates to some 16 MB. */
const SLICE_BYTES = 16_384

/**
 * fast-png pads pixel data that ends early with zeros, and keeps any excess in memory however large it is.
 * Counting the bytes first rules out both, and holds none of them.
 */
export function checkInflatedLength({ header, compressed }: PngFile): void {
  const expected = passesOf(header).reduce((sum, pass) => sum + pass.byteLength, 0)

  let length = 0
  const inflater = new Unzlib((inflated) => (length += inflated.length))
  try {
    for (const piece of compressed) {
      for (let start = 0; start < piece.length && length <= expected; start += SLICE_BYTES) {
        inflater.push(piece.subarray(start, start + SLICE_BYTES))
      }
    }
    if (length <= expected) inflater.push(new Uint8Array(), true)
  } catch (cause) {
    throw damaged('PNG', 'its pixel data does not inflate', { cause })
  }

  if (length !== expected) {
    const amount = length < expected ? 'less' : 'more'
    throw damaged('PNG', `it has ${amount} pixel data than its ${header.width} × ${header.height} pixels need`)
  }
}
