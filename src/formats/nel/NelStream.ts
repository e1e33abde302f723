import { viewOf } from '../fileContents'
import { damaged, type FormatError } from '../FormatError'

/** A larger number means that the file is damaged. Real files never come near it, and validation would refuse it. */
const LARGEST_NUMBER = 1e6

/** A float as the shortest decimal that rounds to it: 0.1, not 0.10000000149. */
function shortest(float: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const decimal = Number(float.toPrecision(digits))
    if (Math.fround(decimal) === float) return decimal + 0
  }
  return float
}

/** Reads NeL's little-endian serialisation. `what` names the field, for errors. */
export class NelStream {
  offset = 0
  private readonly view: DataView

  constructor(private readonly bytes: Uint8Array) {
    this.view = viewOf(bytes)
  }

  damage(offset: number, problem: string): FormatError {
    return damaged('file', `at byte ${offset}, ${problem}`)
  }

  /** Moves past `length` bytes, and gives the offset at which they start. */
  skip(length: number, what: string): number {
    if (length > this.bytes.length - this.offset)
      throw this.damage(this.offset, `${what} is cut off by the end of the file (${this.bytes.length} bytes)`)
    return (this.offset += length) - length
  }

  u8(what: string): number {
    return this.view.getUint8(this.skip(1, what))
  }

  u16(what: string): number {
    return this.view.getUint16(this.skip(2, what), true)
  }

  i16(what: string): number {
    return this.view.getInt16(this.skip(2, what), true)
  }

  u32(what: string): number {
    return this.view.getUint32(this.skip(4, what), true)
  }

  f32(what: string): number {
    const at = this.skip(4, what)
    return shortest(this.within(at, what, this.view.getFloat32(at, true), -LARGEST_NUMBER, LARGEST_NUMBER))
  }

  f64(what: string): number {
    const at = this.skip(8, what)
    return this.within(at, what, this.view.getFloat64(at, true), -LARGEST_NUMBER, LARGEST_NUMBER) + 0
  }

  flag(what: string): boolean {
    return this.within(this.offset, what, this.u8(what), 0, 1) === 1
  }

  /** Reads an enum or an index, which must be below `count`. */
  index(what: string, count: number): number {
    return this.within(this.offset, what, this.u32(what), 0, count - 1)
  }

  version(what: string, newest: number, oldest = 0): number {
    const at = this.offset
    const field = `the version of ${what}`
    const short = this.u8(field)
    return this.within(at, field, short === 255 ? this.u32(field) : short, oldest, newest)
  }

  /** Reads a count of items, and checks that the rest of the file can hold them at `itemBytes` each. */
  count(what: string, itemBytes: number, limit = Infinity): number {
    const at = this.offset
    const count = this.u32(`the number of ${what}`)
    if (count * itemBytes > this.bytes.length - this.offset)
      throw this.damage(at, `${count} ${what} are announced, but the file ends at byte ${this.bytes.length}`)
    return this.within(at, `the number of ${what}`, count, 0, limit)
  }

  /** NeL's tools wrote names in the Windows code page. */
  text(length: number, what: string): string {
    return new TextDecoder('windows-1252').decode(this.bytes.subarray(this.skip(length, what), this.offset))
  }

  string(what: string): string {
    return this.text(this.count(`letters of ${what}`, 1, 1024), what)
  }

  end(): void {
    const left = this.bytes.length - this.offset
    if (left > 0) throw this.damage(this.offset, `the data ends, but ${left} more bytes follow`)
  }

  private within(at: number, what: string, value: number, min: number, max: number): number {
    if (value >= min && value <= max) return value
    throw this.damage(at, `${what} is ${value}, not ${min === max ? min : `from ${min} to ${max}`}`)
  }
}
