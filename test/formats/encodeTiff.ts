import { zlibSync } from 'fflate'

const TYPES = { Uint8: [8, 1], Uint16: [16, 1], Int16: [16, 2], Float32: [32, 3] }
const FIELD_TYPES = { Uint8: 2, Uint16: 3, Uint32: 4, Float64: 12 }

function pack(type, values, isLittleEndian) {
  const size = Number(/\d+/.exec(type)[0]) / 8
  const view = new DataView(new ArrayBuffer(values.length * size))
  for (let at = 0; at < values.length; at++) view[`set${type}`](at * size, values[at], isLittleEndian)
  return new Uint8Array(view.buffer)
}

/** A TIFF of one band, with a strip for each row. `tags` maps numbers to text or to [type, values]. */
export function encodeTiff({ width, height, samples, type = 'Float32', bigEndian, predictor, sparseRow, tags = {} }) {
  const bytes = (type, values) => pack(type, values, !bigEndian)
  const strips = Array.from({ length: height }, (_, y) => {
    const row = samples.slice(y * width, (y + 1) * width)
    if (y === sparseRow) return new Uint8Array()
    return zlibSync(bytes(type, predictor ? row.map((value, x) => value - (row[x - 1] ?? 0)) : row))
  })
  let end = 8
  const offsets = strips.map((strip) => (end += strip.length) - strip.length)
  const short = (value) => ['Uint16', [value]]
  const [bits, sampleFormat] = TYPES[type]
  const fields = Object.entries({
    256: short(width),
    257: short(height),
    258: short(bits),
    259: short(8),
    262: short(1),
    273: ['Uint32', offsets],
    277: short(1),
    278: short(1),
    279: ['Uint32', strips.map((strip) => strip.length)],
    317: short(predictor ? 2 : 1),
    339: short(sampleFormat),
    ...tags,
  })
  const extras = []
  const entries = fields.flatMap(([tag, field]) => {
    const [type, values] = typeof field === 'string' ? ['Uint8', new TextEncoder().encode(`${field}\0`)] : field
    const data = bytes(type, values)
    const value = new Uint8Array(4)
    value.set(data.length <= 4 ? data : bytes('Uint32', [end]))
    if (data.length > 4) end += extras[extras.push(data) - 1].length
    return [bytes('Uint16', [Number(tag), FIELD_TYPES[type]]), bytes('Uint32', [values.length]), value]
  })
  const header = [bytes('Uint16', [bigEndian ? 0x4d4d : 0x4949, 42]), bytes('Uint32', [end])]
  return join([...header, ...strips, ...extras, bytes('Uint16', [fields.length]), ...entries, new Uint8Array(4)])
}

/** The tags that place a TIFF: its top left corner, the size of a pixel, and GeoKeys by number. */
export function placed([left, top], [stepX, stepY], keys) {
  const entries = Object.entries(keys).flatMap(([key, value]) => [Number(key), 0, 1, value])
  return {
    33550: ['Float64', [stepX, stepY, 0]],
    33922: ['Float64', [0, 0, 0, left, top, 0]],
    34735: ['Uint16', [1, 1, 0, entries.length / 4, ...entries]],
  }
}

export function encodeRaw(type, values, byteOrder = 'little') {
  return pack(type, values, byteOrder === 'little')
}

export function join(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0))
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0)
  return whole
}
