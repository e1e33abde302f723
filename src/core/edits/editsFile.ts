import { crc32 } from '../crc32'
import { list, validate } from '../description/fields'
import type { FileSource } from '../description/types'
import { deflateSync, inflateSync } from './deflate'
import { changeSchema } from './editSchema'
import type { Change } from './editTypes'

const MAGIC = 'SWED'
const VERSION = 2
/** Byte offsets. The checksum covers all that follows it. */
const At = { version: 4, checksum: 8, size: 12, body: 16 }
const MAX_JSON_BYTES = 2 ** 28
const DATA_URL = 'data:application/octet-stream;base64,'

const changesSchema = list(changeSchema, 0, Infinity)

export function encodeEdits(changes: Change[]): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(changes))
  if (json.length > MAX_JSON_BYTES)
    throw new Error('Sward: the edits exceed 256 MiB, which one file cannot hold. Undo some, or split the landscape.')
  const body = deflateSync(json)
  const bytes = new Uint8Array(At.body + body.length)
  const view = new DataView(bytes.buffer)
  bytes.set(new TextEncoder().encode(MAGIC))
  bytes.set(body, At.body)
  view.setUint32(At.version, VERSION, true)
  view.setUint32(At.size, json.length, true)
  view.setUint32(At.checksum, crc32(bytes.subarray(At.size)), true)
  return bytes
}

export function decodeEdits(bytes: Uint8Array): Change[] {
  const damaged = (detail: string, cause?: unknown) =>
    new Error(`Sward: the edits file is damaged: ${detail}. Save or download it again, as binary.`, { cause })
  if (!MAGIC.startsWith(String.fromCharCode(...bytes.subarray(0, MAGIC.length))))
    throw new Error(
      `Sward: edits is not an edits file: it does not start with "${MAGIC}". Give it what saveEdits() returned.`,
    )
  if (bytes.length <= At.body) throw damaged(`it is cut short at ${bytes.length} bytes`)
  const view = new DataView(bytes.buffer, bytes.byteOffset)
  const version = view.getUint32(At.version, true)
  if (version > VERSION)
    throw new Error(
      `Sward: the edits file has version ${version}, and this release reads up to version ${VERSION}. Use a newer sward.`,
    )
  if (version === 0) throw damaged('its version is 0')
  if (view.getUint32(At.checksum, true) !== crc32(bytes.subarray(At.size)))
    throw damaged('its checksum does not match, so it was cut short or changed')
  const size = view.getUint32(At.size, true)
  if (size > MAX_JSON_BYTES) throw damaged('it claims more than 256 MiB of edits')
  let changes: unknown
  try {
    changes = JSON.parse(new TextDecoder().decode(inflateSync(bytes.subarray(At.body), { out: new Uint8Array(size) })))
  } catch (cause) {
    throw damaged('its contents cannot be unpacked', cause)
  }
  validate(changesSchema, changes, 'the edits file is damaged: edits')
  return changes as Change[]
}

/** The form that edits take in `toJSON()`. */
export function toDataUrl(bytes: Uint8Array): string {
  return DATA_URL + btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
}

/** Returns the bytes of `edits` if they are in memory or in a data URL, and undefined if they must be loaded. */
export function inlineBytes(source: FileSource): Uint8Array | undefined {
  if (source instanceof Uint8Array) return source
  if (source instanceof ArrayBuffer) return new Uint8Array(source)
  if (typeof source !== 'string' || !source.startsWith(DATA_URL)) return undefined
  try {
    return Uint8Array.from(atob(source.slice(DATA_URL.length)), (letter) => letter.charCodeAt(0))
  } catch (cause) {
    throw new Error('Sward: edits is damaged: its data URL is not base64. Save it again.', { cause })
  }
}
