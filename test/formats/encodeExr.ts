import { DataUtils } from 'three'
import { encodeRaw, join } from './encodeTiff'

const text = (value) => new TextEncoder().encode(`${value}\0`)
const ints = (...values) => encodeRaw('Int32', values)
const attribute = (name, type, data) => join([text(name), text(type), ints(data.length), data])
const ENCODERS = {
  integer: (row) => encodeRaw('Uint32', row),
  half: (row) => encodeRaw('Uint16', row.map(DataUtils.toHalfFloat)),
  float: (row) => encodeRaw('Float32', row),
}

function encodePart({ width, height, channels, half, types = {}, bottomFirst, compression = 0, name }, prefix) {
  const names = Object.keys(channels).sort()
  const typeOf = (name) => types[name] ?? (half ? 'half' : 'float')
  const fields = (name) => ints(Object.keys(ENCODERS).indexOf(typeOf(name)), 0, 1, 1)
  const window = ints(0, 0, width - 1, height - 1)
  const header = join([
    attribute('channels', 'chlist', join([...names.flatMap((name) => [text(name), fields(name)]), Uint8Array.of(0)])),
    attribute('compression', 'compression', Uint8Array.of(compression)),
    attribute('dataWindow', 'box2i', window),
    attribute('displayWindow', 'box2i', window),
    attribute('lineOrder', 'lineOrder', Uint8Array.of(bottomFirst ? 1 : 0)),
    ...(name
      ? [attribute('name', 'string', text(name).slice(0, -1)), attribute('chunkCount', 'int', ints(height))]
      : []),
    Uint8Array.of(0),
  ])
  const lines = Array.from({ length: Math.min(height, channels[names[0]].length / width) }, (_, y) => {
    const data = join(names.map((name) => ENCODERS[typeOf(name)](channels[name].slice(y * width, (y + 1) * width))))
    return join([ints(...prefix, y, data.length), data])
  })
  return { header, lines, stored: bottomFirst ? lines.toReversed() : lines }
}

/** An uncompressed scanline EXR of one or more parts. `channels` maps names to samples, in rows from the top. */
export function encodeExr(...options) {
  const isMultiPart = options.length > 1
  const parts = options.map((part, index) => encodePart(part, isMultiPart ? [index] : []))
  const headers = parts.map(({ header }) => header)
  const start = join([ints(20000630, isMultiPart ? 0x1002 : 2), ...headers, new Uint8Array(Number(isMultiPart))])
  const stored = parts.flatMap(({ stored }) => stored)
  let end = start.length + 8 * stored.length
  const offsets = new Map(stored.map((line) => [line, (end += line.length) - line.length]))
  return join([start, ...parts.flatMap(({ lines }) => lines.map((line) => ints(offsets.get(line), 0))), ...stored])
}
