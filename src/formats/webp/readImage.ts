import { damaged } from '../FormatError'
import type { BitReader } from './BitReader'
import { readPrefixCode } from './readPrefixCode'

const [LITERALS, LENGTHS, DISTANCES] = [256, 24, 40]
const CACHE_HASH = 0x1e35a7bd

/** The 120 pixels that the shortest distance codes name, as columns to the left and rows up, nearest first. */
const NEIGHBOURS = Array.from({ length: 128 }, (_, index) => [(index % 16) - 7, index >> 4])
  .filter(([x, y]) => y > 0 || x > 0)
  .sort(([ax, ay], [bx, by]) => ax * ax + ay * ay - bx * bx - by * by || by - ay || bx - ax)

/** A small image with one pixel for each square block of a large one. */
export interface BlockImage {
  pixels: Uint32Array
  width: number
  /** A block is 2 to this power pixels wide. */
  shift: number
}

export function readBlockImage(bits: BitReader, width: number, height: number): BlockImage {
  const shift = bits.read(3) + 2
  const [across, down] = [width, height].map((side) => Math.ceil(side / 2 ** shift))
  return { pixels: readImage(bits, across, down), width: across, shift }
}

export function blockAt({ pixels, width, shift }: BlockImage, x: number, y: number): number {
  return pixels[(y >> shift) * width + (x >> shift)]
}

/** A length or a distance, from its symbol and the extra bits that follow. */
function readCount(bits: BitReader, symbol: number): number {
  if (symbol < 4) return symbol + 1
  const extra = (symbol - 2) >> 1
  return ((2 + (symbol & 1)) << extra) + bits.read(extra) + 1
}

/** Undoes the entropy coding of an image, to ARGB words. Only the main image can change its codes from block to block. */
export function readImage(bits: BitReader, width: number, height: number, isMain = false): Uint32Array {
  const hasCache = bits.read(1)
  const cacheBits = hasCache ? bits.read(4) : 0
  if (hasCache && (cacheBits < 1 || cacheBits > 11)) throw damaged('WebP', 'its colour cache is invalid')
  const cache = new Uint32Array(hasCache << cacheBits)
  const blocks = isMain && bits.read(1) ? readBlockImage(bits, width, height) : undefined
  const groupOf = (pixel: number) => (pixel >> 8) & 0xffff
  const lastGroup = blocks?.pixels.reduce((last, pixel) => Math.max(last, groupOf(pixel)), 0) ?? 0
  const alphabets = [LITERALS + LENGTHS + cache.length, LITERALS, LITERALS, LITERALS, DISTANCES]
  const groups = Array.from({ length: lastGroup + 1 }, () => {
    const [green, red, blue, alpha, distance] = alphabets.map((size) => readPrefixCode(bits, size))
    return { green, red, blue, alpha, distance }
  })

  const pixels = new Uint32Array(width * height)
  for (let at = 0, cached = 0; at < pixels.length;) {
    const codes = groups[blocks ? groupOf(blockAt(blocks, at % width, Math.floor(at / width))) : 0]
    const symbol = codes.green.read(bits)
    if (symbol < LITERALS) {
      pixels[at++] =
        (symbol << 8) | (codes.red.read(bits) << 16) | codes.blue.read(bits) | (codes.alpha.read(bits) << 24)
    } else if (symbol < LITERALS + LENGTHS) {
      const end = at + readCount(bits, symbol - LITERALS)
      const code = readCount(bits, codes.distance.read(bits))
      const near = NEIGHBOURS[code - 1]
      const distance = near ? Math.max(1, near[0] + near[1] * width) : code - NEIGHBOURS.length
      if (distance > at || end > pixels.length) throw damaged('WebP', 'it copies pixels from outside the image')
      for (; at < end; at++) pixels[at] = pixels[at - distance]
    } else pixels[at++] = cache[symbol - LITERALS - LENGTHS]
    for (; hasCache && cached < at; cached++) {
      cache[Math.imul(pixels[cached], CACHE_HASH) >>> (32 - cacheBits)] = pixels[cached]
    }
  }
  return pixels
}
