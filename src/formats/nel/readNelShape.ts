import type { PlantShape } from '../../core/description/types'
import { bytesOf, startOf, withFileLabel, type Bytes } from '../fileContents'
import { FormatError } from '../FormatError'
import { NelStream } from './NelStream'
import { parseVertexBuffer } from './parseVertexBuffer'

const MAGIC = 'NEL__VEGETABLE__'
const MAX_INDICES = 3 * 131_072

/** Whether the bytes are a `.veget`, by the signature after their version. */
export function isNelShape(bytes: Uint8Array): boolean {
  const start = bytes[0] === 255 ? 5 : 1
  return startOf(bytes).startsWith(MAGIC, start)
}

/** (x, y, z) becomes (x, z, −y), which keeps the winding. */
function toYUp(vectors: number[]): number[] {
  return vectors.map((value, index) => [value, vectors[index + 1], 0 - vectors[index - 1]][index % 3])
}

function parseIndices(stream: NelStream, vertices: number): number[] {
  const at = stream.offset
  const length = stream.count('indices', 4, MAX_INDICES)
  if (length === 0 || length % 3 !== 0) throw stream.damage(at, `${length} indices do not make whole triangles`)
  return Array.from({ length }, () => stream.index('an index', vertices))
}

function parseShape(bytes: Uint8Array): PlantShape {
  if (!isNelShape(bytes)) {
    throw new FormatError(
      `it has no signature ${MAGIC} at byte 1`,
      'Give a whole .veget file; readNelVegetation reads .vegetset and .vegetdesc',
    )
  }
  const stream = new NelStream(bytes)
  const version = stream.version('the shape', 1)
  stream.skip(MAGIC.length, 'the signature')
  const lighted = stream.flag('Lighted')
  const doubleSided = stream.flag('DoubleSided')
  const preComputed = stream.flag('PreComputeLighting')
  const alphaBlend = stream.flag('AlphaBlend')
  const bendCenter = stream.index('BendCenterMode', 2) === 0 ? 'origin' : 'ground'
  const { positions, normals, ...rest } = parseVertexBuffer(stream)
  const indices = parseIndices(stream, positions.length / 3)
  const bestSided = version >= 1 && stream.flag('BestSidedPreComputeLighting')
  stream.end()

  // NeL ignores a flag unless the flags that it depends on are set too, so the same is done here.
  const lighting = !lighted ? 'unlit' : preComputed ? 'baked' : 'dynamic'
  return {
    positions: toYUp(positions),
    indices,
    ...rest,
    ...(normals && { normals: toYUp(normals) }),
    lighting,
    bestSided: bestSided && lighting === 'baked',
    doubleSided,
    alphaBlend: alphaBlend && doubleSided && lighting !== 'dynamic',
    bendCenter,
  }
}

/** Reads a NeL `.veget` mesh, turned to Y up, for a plant's `shape`. */
export function readNelShape(file: Bytes): PlantShape {
  return withFileLabel('the NeL shape', () => parseShape(bytesOf(file)))
}
