import { cannotRead, emptyFile, FormatError } from './FormatError'

export type Bytes = Uint8Array | ArrayBuffer

export const MAX_LANDSCAPE_MEBIBYTES = 256

/** Runs a reader, and adds the file's label to any error that it throws. */
export function withFileLabel<T>(label: string, read: () => T): T {
  try {
    return read()
  } catch (cause) {
    throw cannotRead(label, cause)
  }
}

export function bytesOf(bytes: Bytes): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  // Unlike `instanceof`, this test also accepts a buffer from another iframe.
  if (typeof bytes?.byteLength === 'number') return new Uint8Array(bytes)
  throw new FormatError('it is not a Uint8Array or an ArrayBuffer', 'Get the bytes of a URL or Blob with readSource')
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}

const SIGNATURE_BYTES = 512

/** Returns the start of a file with one character for each byte, so that a regular expression can match a signature. */
export function startOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES))
}

export function lineAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++
  return line
}

export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch (cause) {
    throw new FormatError('it is not UTF-8 text', 'Save the file with the encoding UTF-8', { cause })
  }
}

/** Returns a file as text, with no byte-order mark and with every line end turned into a line feed. */
export function textOf(file: string | Bytes, maxMebibytes: number): string {
  const contents = typeof file === 'string' ? file : bytesOf(file)
  if (contents.length > maxMebibytes * 2 ** 20)
    throw new FormatError(`it is larger than the limit of ${maxMebibytes} MiB`, 'Check that it is the right file')
  const decoded = typeof contents === 'string' ? contents : decodeUtf8(contents)
  const text = decoded.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n')
  if (text.trim() === '') throw emptyFile()
  return text
}
