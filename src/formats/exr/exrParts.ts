import { viewOf } from '../fileContents'
import { damaged, FormatError } from '../FormatError'

export const [UINT, HALF, FLOAT] = [0, 1, 2]

export interface ExrChannel {
  name: string
  /** In a multi-part file, a name that has no layer is prefixed with its part's name. */
  fullName: string
  type: number
  isSubsampled: boolean
  /** The bytes that follow the name in the channel list. */
  fields: Uint8Array
}

export interface ExrPart {
  width: number
  height: number
  channels: ExrChannel[]
  /** The bytes of each attribute's value. */
  attributes: Map<string, Uint8Array>
  /** Where its table of chunk offsets starts. */
  tableAt: number
  isMultiPart: boolean
}

const DEEP = 8
const MULTI_PART = 16
const LONGEST_NAME = 255
const CHANNEL_FIELD_BYTES = 16

function nameAt(bytes: Uint8Array, at: number): [name: string, next: number] {
  const length = bytes.subarray(at, at + LONGEST_NAME + 1).indexOf(0)
  if (length < 0) throw damaged('EXR', 'its header breaks off')
  return [new TextDecoder().decode(bytes.subarray(at, at + length)), at + length + 1]
}

function channelsOf(list: Uint8Array, partName: string): ExrChannel[] {
  const channels = []
  for (let at = 0; list[at];) {
    const [name, next] = nameAt(list, at)
    const fields = list.subarray(next, (at = next + CHANNEL_FIELD_BYTES))
    const fullName = partName && !name.includes('.') ? `${partName}.${name}` : name
    channels.push({ name, fullName, type: fields[0], isSubsampled: fields[8] > 1 || fields[12] > 1, fields })
  }
  return channels
}

/** The headers of a file's parts. Most files have one. */
export function exrParts(bytes: Uint8Array): ExrPart[] {
  const view = viewOf(bytes)
  if (bytes[5] & DEEP) throw new FormatError('it is a deep EXR', 'Export a flat image')
  const isMultiPart = (bytes[5] & MULTI_PART) !== 0
  const headers: ExrPart['attributes'][] = []
  let at = 8
  do {
    const attributes = new Map<string, Uint8Array>()
    while (bytes[at] !== 0) {
      const [name, typeAt] = nameAt(bytes, at)
      const [, lengthAt] = nameAt(bytes, typeAt)
      if (lengthAt + 4 > bytes.length) throw damaged('EXR', 'its header breaks off')
      at = lengthAt + 4 + view.getUint32(lengthAt, true)
      attributes.set(name, bytes.subarray(lengthAt + 4, at))
    }
    headers.push(attributes)
    at++
  } while (isMultiPart && bytes[at] !== 0)

  let tableAt = isMultiPart ? at + 1 : at
  return headers.map((attributes) => {
    const integer = (name: string, index: number) => {
      const value = attributes.get(name)
      if (!value || value.length < 4 * index + 4) throw damaged('EXR', `its header has no ${name}`)
      return viewOf(value).getInt32(4 * index, true)
    }
    const [width, height] = [0, 1].map((axis) => integer('dataWindow', axis + 2) - integer('dataWindow', axis) + 1)
    const partName = headers.length > 1 ? new TextDecoder().decode(attributes.get('name')) : ''
    const channels = channelsOf(attributes.get('channels') ?? new Uint8Array(), partName)
    if (width < 1 || height < 1 || channels.length === 0) throw damaged('EXR', 'it has no pixels')
    const part = { width, height, channels, attributes, tableAt, isMultiPart }
    if (isMultiPart) tableAt += 8 * integer('chunkCount', 0)
    return part
  })
}
