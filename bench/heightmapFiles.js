import { encode } from 'fast-png'
import { encodeExr } from '../test/formats/encodeExr.ts'
import { encodeRaw, encodeTiff } from '../test/formats/encodeTiff.ts'

export const SIDES = [1025, 4097]

/** Hills in 0..1, with enough grain to compress as badly as real land does. */
function hills(side) {
  return Float32Array.from({ length: side * side }, (_, index) => {
    const [x, y] = [index % side, Math.floor(index / side)]
    return 0.5 + 0.3 * Math.sin(x / 310) * Math.cos(y / 230) + 0.02 * Math.sin(x / 17 + y / 29) + Math.sin(x * y) / 5000
  })
}

/** Yields a name and the bytes of one heightmap in each format. */
export function* heightmapFiles(side) {
  const shape = { width: side, height: side }
  const floats = hills(side)
  const words = new Uint16Array(floats.length).map((_, index) => floats[index] * 65535)
  const bytes = new Uint8Array(floats.length).map((_, index) => words[index] >> 8)
  const png = (data, depth) => encode({ ...shape, data, depth, channels: 1 }, { zlib: { level: 1 } })
  yield ['8-bit PNG', png(bytes, 8)]
  yield ['16-bit PNG', png(words, 16)]
  yield ['16-bit RAW', encodeRaw('Uint16', words)]
  yield ['Deflate TIFF', encodeTiff({ ...shape, samples: floats })]
  yield ['float EXR', encodeExr({ ...shape, channels: { Y: floats } })]
}
