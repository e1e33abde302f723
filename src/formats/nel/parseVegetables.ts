import { MAX_PLANTS_PER_LAYER } from '../../core/description/landscapeSchema'
import type { NoiseValue } from '../../core/description/types'
import { NelStream } from './NelStream'

const DISTANCE_TYPES = 5
const SMALLEST_RECORD = 155
const MAX_COLORS = 1024

export type Vegetable = ReturnType<typeof parseVegetable>

function parseVegetable(stream: NelStream) {
  const noise = (what: string): NoiseValue => {
    stream.version(what, 0)
    return { base: stream.f32(what), amplitude: stream.f32(what), frequency: stream.f32(what) }
  }
  const gradient = () => {
    stream.version('the gradient', 0)
    const at = noise('the colour noise')
    const channel = () => stream.f32('a colour')
    const length = stream.count('colours', 16, MAX_COLORS)
    return { at, colors: Array.from({ length }, () => [channel(), channel(), channel(), channel()]) }
  }
  const offset = stream.offset
  const version = stream.version('a plant', 1)
  // Each property reads from the stream, so they must stay in the file's order.
  return {
    offset,
    shapeName: stream.string('ShapeName'),
    density: noise('Density'),
    maxDensity: stream.f32('MaxDensity'),
    cosMin: stream.f32('CosMin'),
    cosMax: stream.f32('CosMax'),
    cosMiddle: stream.f32('CosMiddle'),
    invHalfRange: stream.f32('InvHalfRange'),
    angleType: stream.index('AngleType', 3),
    sxy: noise('Sxy'),
    sz: noise('Sz'),
    rx: noise('Rx'),
    ry: noise('Ry'),
    rz: noise('Rz'),
    bendFactor: noise('BendFactor'),
    bendPhase: noise('BendPhase'),
    gradient: gradient(),
    distType: stream.index('DistType', DISTANCE_TYPES),
    bendFrequencyFactor: version >= 1 ? stream.f32('BendFrequencyFactor') : 1,
  }
}

function parseSet(stream: NelStream): Vegetable[] {
  const records: Vegetable[] = []
  stream.version('the set', 0)
  for (let list = 0; list < DISTANCE_TYPES; list++) {
    const count = stream.count('plants', SMALLEST_RECORD, MAX_PLANTS_PER_LAYER - records.length)
    for (let index = 0; index < count; index++) records.push(parseVegetable(stream))
    stream.skip(4, 'a seed')
  }
  return records
}

/**
 * A set and a version 0 record both start with a 0 and a count. Next comes a name in a record, but a 0 or a 1 in a set.
 */
function isSet(bytes: Uint8Array): boolean {
  const hasName = bytes[1] > 0 && bytes[5] >= 0x20 && bytes[5] < 0xff
  return bytes[0] === 0 && !hasName
}

/** The records of a `.vegetset`, or the one of a `.vegetdesc`. */
export function parseVegetables(bytes: Uint8Array): Vegetable[] {
  const stream = new NelStream(bytes)
  const records = isSet(bytes) ? parseSet(stream) : [parseVegetable(stream)]
  stream.end()
  return records
}
