import type { NelStream } from './NelStream'

const SLOTS = 16
const BYTE_QUAD = 12
const MAX_VERTICES = 65_536

/** The slots that a shape uses, and how many components of each. UV1's u is the bend weight. */
const WANTED = [
  { key: 'positions', components: 3 },
  { key: 'normals', components: 3 },
  { key: 'uvs', components: 2 },
  { key: 'bendWeights', components: 1 },
] as const
const NUMBERS = [
  { read: 'f64', bytes: 8 },
  { read: 'f32', bytes: 4 },
  { read: 'i16', bytes: 2 },
] as const

/** The vectors are still in NeL's axes, with Z up. */
export type Vertices = { positions: number[] } & Partial<Record<(typeof WANTED)[number]['key'], number[]>>

function parseSlots(stream: NelStream) {
  const maskOffset = stream.offset
  const mask = stream.u16('the vertex format')
  if (!(mask & 1)) throw stream.damage(maskOffset, 'the vertex format has no positions')
  return Array.from({ length: SLOTS }, (_, slot) => {
    const at = stream.offset
    const type = stream.u8('a slot type')
    // The type of an absent slot may be garbage.
    if (!(mask & (1 << slot))) return []
    const wanted = WANTED.at(slot)
    const components = Math.floor(type / 3) + 1
    if (type > BYTE_QUAD || (wanted && (type === BYTE_QUAD || components < wanted.components)))
      throw stream.damage(at, `slot ${slot} has the type ${type}, which does not fit it`)
    const number = NUMBERS[type % 3]
    return [{ wanted, read: number.read, bytes: type === BYTE_QUAD ? 4 : components * number.bytes }]
  }).flat()
}

export function parseVertexBuffer(stream: NelStream): Vertices {
  stream.version('the vertex buffer', 2, 2)
  const header = stream.version('the vertex header', 3, 1)
  const slots = parseSlots(stream)
  const stride = slots.reduce((sum, { bytes }) => sum + bytes, 0)
  const count = stream.count('vertices', stride, MAX_VERTICES)
  if (header >= 2) stream.skip(1, 'the colour order')
  if (header >= 3) {
    stream.skip(4, 'the memory hint')
    stream.string("the buffer's name")
  }
  const data = stream.version('the vertex data', 2)

  const vertices: Vertices = { positions: [] }
  for (let vertex = 0; vertex < count; vertex++) {
    for (const { wanted, read, bytes } of slots) {
      const end = stream.offset + bytes
      if (wanted) {
        const values = (vertices[wanted.key] ??= [])
        for (let index = 0; index < wanted.components; index++) values.push(stream[read](`one of the ${wanted.key}`))
      }
      // The remaining components are skipped unchecked, since they may be uninitialised, as the v of UV1 is.
      stream.skip(end - stream.offset, 'a vertex')
    }
  }
  if (data >= 2) stream.skip(8, 'the UV routing')
  return vertices
}
