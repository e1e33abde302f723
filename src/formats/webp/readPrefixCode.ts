import { damaged } from '../FormatError'
import type { BitReader } from './BitReader'

const LONGEST_CODE = 15
/** The order in which a file gives the lengths of the code that its other lengths are written in. */
const LENGTH_ORDER = [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
/** For the symbols 16, 17 and 18, which repeat a length: the bits of the count, and the least count. */
const REPEATS = [
  [2, 3],
  [3, 3],
  [7, 11],
]

const invalid = () => damaged('WebP', 'a prefix code is invalid')

/** A canonical Huffman code, given by the length of each symbol's code. */
class PrefixCode {
  private readonly counts = new Uint16Array(LONGEST_CODE + 1)
  /** In the order of their codes. */
  private readonly symbols: number[] = []

  constructor(lengths: Uint8Array) {
    lengths.forEach((length, symbol) => {
      if (length === 0) return
      this.counts[length]++
      this.symbols.push(symbol)
    })
    this.symbols.sort((a, b) => lengths[a] - lengths[b] || a - b)
    const filled = this.counts.reduce((sum, count, length) => sum + count / 2 ** length, 0)
    if (filled !== 1 && this.symbols.length !== 1) throw invalid()
  }

  read(bits: BitReader): number {
    // A lone symbol takes no bits.
    if (this.symbols.length === 1) return this.symbols[0]
    let next = bits.peek(LONGEST_CODE)
    for (let length = 1, rank = 0, passed = 0; ; length++, next >>= 1) {
      const count = this.counts[length]
      rank = 2 * rank + (next & 1)
      if (rank < count) {
        bits.skip(length)
        return this.symbols[passed + rank]
      }
      rank -= count
      passed += count
    }
  }
}

export function readPrefixCode(bits: BitReader, alphabetSize: number): PrefixCode {
  const lengths = new Uint8Array(alphabetSize)
  const listsItsSymbols = bits.read(1)
  if (listsItsSymbols) {
    const hasTwo = bits.read(1)
    lengths[bits.read(bits.read(1) ? 8 : 1)] = 1
    if (hasTwo) lengths[bits.read(8)] = 1
    return new PrefixCode(lengths)
  }
  const lengthLengths = new Uint8Array(LENGTH_ORDER.length)
  for (const symbol of LENGTH_ORDER.slice(0, 4 + bits.read(4))) lengthLengths[symbol] = bits.read(3)
  const lengthCode = new PrefixCode(lengthLengths)
  let left = bits.read(1) ? 2 + bits.read(2 + 2 * bits.read(3)) : alphabetSize
  for (let symbol = 0, previous = 8; symbol < alphabetSize && left > 0; left--) {
    const length = lengthCode.read(bits)
    if (length <= LONGEST_CODE) {
      lengths[symbol++] = length
      previous = length || previous
      continue
    }
    const [countBits, least] = REPEATS[length - 16]
    lengths.fill(length === 16 ? previous : 0, symbol, (symbol += least + bits.read(countBits)))
    if (symbol > alphabetSize) throw invalid()
  }
  return new PrefixCode(lengths)
}
