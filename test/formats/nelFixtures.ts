// Writes NeL's files from plain values.

const number = (Type) => (value) => [...new Uint8Array(Type.of(value).buffer)]
export const [u16, u32, i16, f32, f64] = [Uint16Array, Uint32Array, Int16Array, Float32Array, Float64Array].map(number)
const string = (text) => [u32(text.length), [...text].map((letter) => letter.charCodeAt(0))]
const noise = (values) => [0, values.map(f32)]
const file = (parts) => Uint8Array.from(parts.flat(Infinity))

export function vegetable({
  version = 1,
  name = 'Caillou.veget',
  density = [1, 0, 1],
  maxDensity = -1,
  cos: [min, max] = [0, 2],
  sxy = [1, 0, 1],
  sz = [1, 0, 1],
  rx = [0, 0, 1],
  ry = [0, 0, 1],
  rz = [0, 0, 1],
  colors = [],
  distType = 0,
  frequency = 1,
} = {}) {
  const angles = [min, max, (min + max) / 2, max > min ? 2 / (max - min) : 0].map(f32)
  return file([
    [version, string(name), noise(density), f32(maxDensity), angles, u32(0)],
    [sxy, sz, rx, ry, rz, [1, 0, 1], [0, 1, 1]].map(noise),
    [0, noise([0, 1, 1]), u32(colors.length), colors.flat().map(f32), u32(distType), version ? f32(frequency) : []],
  ])
}

export function vegetableSet(records) {
  const lists = [0, 1, 2, 3, 4].map((list) => records.filter(({ distType = 0 }) => distType === list))
  return file([0, lists.map((list) => [u32(list.length), list.map((record) => [...vegetable(record)]), u32(0)])])
}

/** One triangle. `slots` maps a slot to its type and to the bytes of each vertex. */
export function shape({ flags = [0, 1, 0, 0], bestSided = 0, header = 3, slots = TRIANGLE, indices = [0, 1, 2] } = {}) {
  const present = Object.keys(slots).map(Number)
  return file([
    [1, string('NEL__VEGETABLE__')[1], flags, u32(0), 2, header],
    u16(present.reduce((mask, slot) => mask | (1 << slot), 0)),
    Array.from({ length: 16 }, (_, slot) => slots[slot]?.[0] ?? 0xcd),
    [u32(3), header >= 2 ? 0 : [], header >= 3 ? [u32(0), string('name')] : [], 1],
    [0, 1, 2].map((vertex) => present.map((slot) => slots[slot][1](vertex))),
    [u32(indices.length), indices.map(u32), bestSided],
  ])
}

const TRIANGLE = {
  0: [7, (vertex) => [vertex, 2, 3].map(f32)],
  2: [4, (vertex) => [vertex / 2, 1].map(f32)],
  3: [4, (vertex) => [vertex / 4, NaN].map(f32)],
}
