import { damaged } from '../FormatError'

/** Reads bits from the lowest of each byte upward. */
export class BitReader {
  private position = 0

  constructor(private readonly bytes: Uint8Array) {}

  /** The next bits, at most 24, without moving on. */
  peek(count: number): number {
    const { bytes } = this
    const at = Math.floor(this.position / 8)
    const word = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)
    return (word >>> (this.position & 7)) & ((1 << count) - 1)
  }

  skip(count: number): void {
    if ((this.position += count) > this.bytes.length * 8) throw damaged('WebP', 'its pixels end early')
  }

  read(count: number): number {
    const value = this.peek(count)
    this.skip(count)
    return value
  }
}
