import { DataUtils } from 'three'
import { encodeRaw, join } from './encodeTiff'

const text = (value) => new TextEncoder().encode(`${value}\0`)
const ints = (...values) => encodeRaw('Int32', values)
const attribute = (name, type, data) => join([text(name), text(type), ints(data.length), data])

/** An uncompressed scanline EXR. `channels` maps names to samples, in rows from the top. */
export function encodeExr({ width, height, channels, half, bottomFirst }) {
  const names = Object.keys(channels).sort()
  const list = join([...names.flatMap((name) => [text(name), ints(half ? 1 : 2, 0, 1, 1)]), Uint8Array.of(0)])
  const header = join([
    ints(20000630, 2),
    attribute('channels', 'chlist', list),
    attribute('compression', 'compression', Uint8Array.of(0)),
    attribute('dataWindow', 'box2i', ints(0, 0, width - 1, height - 1)),
    attribute('lineOrder', 'lineOrder', Uint8Array.of(bottomFirst ? 1 : 0)),
    Uint8Array.of(0),
  ])
  const encode = (row) => (half ? encodeRaw('Uint16', row.map(DataUtils.toHalfFloat)) : encodeRaw('Float32', row))
  const lines = Array.from({ length: Math.min(height, channels[names[0]].length / width) }, (_, y) => {
    const data = join(names.map((name) => encode(channels[name].slice(y * width, (y + 1) * width))))
    return join([ints(y, data.length), data])
  })
  const offsetOf = (y) => header.length + 8 * height + (bottomFirst ? height - 1 - y : y) * lines[0].length
  return join([header, ...lines.map((_, y) => ints(offsetOf(y), 0)), ...(bottomFirst ? lines.toReversed() : lines)])
}
