import { viewOf } from '../fileContents'
import { damaged, FormatError } from '../FormatError'

export interface ExrChannel {
  name: string
  /** 0 unsigned integers, 1 half floats, 2 floats. */
  type: number
  /** The offset of its name. */
  at: number
}

export interface ExrHeader {
  width: number
  height: number
  channels: ExrChannel[]
  /** The offset of the channel list's length. */
  channelsLengthAt: number
  isMultiPart: boolean
}

const DEEP = 8
const MULTI_PART = 16
const LONGEST_NAME = 255
const BYTES_AFTER_CHANNEL_NAME = 16

/** What must be known of the first part before its pixels are decoded. */
export function exrHeader(bytes: Uint8Array): ExrHeader {
  const view = viewOf(bytes)
  if (bytes[5] & DEEP) throw new FormatError('it is a deep EXR', 'Export a flat image')
  let at = 8
  const readName = () => {
    const length = bytes.subarray(at, at + LONGEST_NAME + 1).indexOf(0)
    if (length < 0) throw damaged('EXR', `its header breaks off at byte ${Math.min(at, bytes.length)}`)
    return new TextDecoder().decode(bytes.subarray(at, (at += length + 1) - 1))
  }

  const header: ExrHeader = { width: 0, height: 0, channels: [], channelsLengthAt: 0, isMultiPart: false }
  header.isMultiPart = (bytes[5] & MULTI_PART) !== 0
  for (let attribute = readName(); attribute; attribute = readName()) {
    readName()
    const end = at + 4 + view.getUint32(at, true)
    if (attribute === 'dataWindow') {
      const [minX, minY, maxX, maxY] = [4, 8, 12, 16].map((offset) => view.getInt32(at + offset, true))
      header.width = maxX - minX + 1
      header.height = maxY - minY + 1
    }
    if (attribute === 'channels') {
      header.channelsLengthAt = at
      for (at += 4; at < end - 1; at += BYTES_AFTER_CHANNEL_NAME) {
        header.channels.push({ at, name: readName(), type: view.getInt32(at, true) })
      }
    }
    at = end
  }
  if (header.width < 1 || header.height < 1 || header.channels.length === 0) throw damaged('EXR', 'it has no pixels')
  return header
}
