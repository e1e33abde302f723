import { viewOf } from '../fileContents'
import { damaged } from '../FormatError'
import { FLOAT, UINT, type ExrChannel, type ExrPart } from './exrParts'

const MAGIC = [0x76, 0x2f, 0x31, 0x01]
const [VERSION, TILED] = [2, 2]
/** The rows in a chunk of scanlines, by compression. */
const CHUNK_ROWS = [1, 1, 1, 16, 32, 16, 32, 32, 32, 256]

const text = (value: string) => [...new TextEncoder().encode(value), 0]

function attribute(name: string, type: string, value: ArrayLike<number>): number[] {
  const length = [0, 8, 16, 24].map((shift) => (value.length >> shift) & 255)
  return [...text(name), ...text(type), ...length, ...Array.from(value)]
}

/** Returns the chunks of the full-size image, which come first in the part's table, without their part numbers. */
function chunksOf(bytes: Uint8Array, { width, height, attributes, tableAt, isMultiPart }: ExrPart): Uint8Array[] {
  const view = viewOf(bytes)
  const tiles = attributes.get('tiles')
  const [across, down] = tiles
    ? [0, 4].map((at) => viewOf(tiles).getUint32(at, true))
    : [width, CHUNK_ROWS[attributes.get('compression')![0]]]
  const count = Math.ceil(width / across) * Math.ceil(height / down)
  const truncated = () => damaged('EXR', 'it is truncated')
  if (!(tableAt + 8 * count <= bytes.length)) throw truncated()
  return Array.from({ length: count }, (_, index) => {
    const start = Number(view.getBigUint64(tableAt + 8 * index, true)) + (isMultiPart ? 4 : 0)
    const dataAt = start + (tiles ? 20 : 8)
    if (start < tableAt || dataAt > bytes.length) throw truncated()
    const end = dataAt + view.getUint32(dataAt - 4, true)
    if (end > bytes.length) throw truncated()
    return bytes.subarray(start, end)
  })
}

/**
 * Three's loader reads only channels named Y or RGBA, and skips integer channels wrongly. So this rewrites the file for
 * it: one part and one level, with the wanted channels renamed, and integers labelled as floats of the same size.
 */
export function singlePartFile(bytes: Uint8Array, part: ExrPart, wanted: ExrChannel[]): ArrayBuffer {
  const { attributes } = part
  const list = part.channels.flatMap((channel) => {
    // Other channels keep the ends of their names, because DWA compression depends on them.
    const name = (wanted.length === 1 ? 'Y' : 'RGBA')[wanted.indexOf(channel)] ?? `_.${channel.name}`
    return [...text(name), channel.type === UINT ? FLOAT : channel.type, ...channel.fields.subarray(1)]
  })
  const tiles = attributes.get('tiles')
  const header = [
    ...[...MAGIC, VERSION, tiles ? TILED : 0, 0, 0],
    ...attribute('channels', 'chlist', [...list, 0]),
    ...attribute('compression', 'compression', attributes.get('compression')!),
    ...attribute('dataWindow', 'box2i', attributes.get('dataWindow')!),
    ...attribute('lineOrder', 'lineOrder', [0]),
    ...(tiles ? attribute('tiles', 'tiledesc', [...tiles.subarray(0, 8), 0]) : []),
    0,
  ]
  const chunks = chunksOf(bytes, part)
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0)
  if (length > bytes.length) throw damaged('EXR', 'its chunks overlap')
  let at = header.length + 8 * chunks.length
  const file = new Uint8Array(at + length)
  const view = viewOf(file)
  file.set(header)
  chunks.forEach((chunk, index) => {
    view.setUint32(header.length + 8 * index, at, true)
    file.set(chunk, at)
    at += chunk.length
  })
  return file.buffer
}
