import { decodeUtf8 } from '../fileContents'
import { FormatError } from '../FormatError'

/** The text is decoded in pieces of about this size, since a large grid is longer than a string can be. */
const PIECE_BYTES = 2 ** 20
const [LINE_FEED, CARRIAGE_RETURN, SPACE] = [10, 13, 32]

/** Yields the text in pieces. Each ends at the end of a line or, within a very long line, between two words. */
function* pieces(bytes: Uint8Array): Generator<string> {
  for (let start = 0, end; start < bytes.length; start = end) {
    const piece = bytes.subarray(start, start + PIECE_BYTES)
    const isLast = start + piece.length === bytes.length
    let length = isLast ? piece.length : piece.lastIndexOf(LINE_FEED) + 1 || piece.lastIndexOf(CARRIAGE_RETURN) + 1
    if (length === 0) for (length = piece.length; length > 1 && piece[length - 1] > SPACE;) length--
    end = start + (length > 1 || piece[0] <= SPACE ? length : piece.length)
    yield decodeUtf8(bytes.subarray(start, end))
  }
}

/** Calls `take` with the words of each line that has any. A very long line comes in several calls. */
export function forEachLine(bytes: Uint8Array, take: (words: string[], line: number) => void): void {
  let line = 1
  for (const piece of pieces(bytes)) {
    piece.split(/\r*\n|\r/).forEach((text, index) => {
      if (index > 0) line++
      // eslint-disable-next-line no-control-regex -- DOS tools end a file with Ctrl-Z.
      const words = text.match(/[^\s\x1a]+/g)
      if (words) take(words, line)
    })
  }
}

const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)([ed][+-]?\d+)?$/i
const NO_NUMBER = /^([+-]?(nan|inf(inity)?|1\.#\w+)|null|na|\*)$/i

/** Reads a decimal point or, as GIS tools write in some locales, a decimal comma. Words for no-data give NaN. */
export function parseNumber(word: string, line: number): number {
  if (NUMBER.test(word)) return Number(word) || Number(word.replace(',', '.').replace(/d/i, 'e'))
  if (NO_NUMBER.test(word)) return NaN
  throw new FormatError(
    `line ${line} has "${word.slice(0, 40)}" where a number belongs`,
    'Write plain numbers with spaces between them',
  )
}
