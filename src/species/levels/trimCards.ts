import type { BufferGeometry } from 'three'
import { cutoffOf } from '../cutoff'
import { enclose, visibleOutline, type Corner } from '../toolkit/trim'
import type { Section } from './findLeaves'
import { measurePiece } from './pieces'
import type { Steps } from '../runInSlices'
import { texelAt, uvsOf, type Texels } from './Texels'

/** Each different picture takes milliseconds to outline. Cards with further pictures are drawn whole. */
const MAX_OUTLINES = 128

/** Returns the vertices of a parallelogram in the order of its winding, or undefined for any other piece. */
function cornersOf(indices: number[], { attributes: { position } }: BufferGeometry, uvs: ArrayLike<number>) {
  if (indices.length !== 6) return undefined
  const [first, second] = [indices.slice(0, 3), indices.slice(3)]
  const opposite = second.filter((vertex) => !first.includes(vertex))
  if (opposite.length !== 1) return undefined
  const start = first.findIndex((vertex) => !second.includes(vertex))
  const corners = [first[start], first[(start + 1) % 3], opposite[0], first[(start + 2) % 3]]
  const isParallelogram = (values: ArrayLike<number>, size: number) => {
    let [skew, extent] = [0, 0]
    for (let axis = 0; axis < size; axis++) {
      const [a, b, c, d] = corners.map((vertex) => values[vertex * size + axis])
      skew += Math.abs(a + c - b - d)
      extent += Math.abs(a - c) + Math.abs(b - d)
    }
    return skew <= 0.01 * extent
  }
  return isParallelogram(position.array, 3) && isParallelogram(uvs, 2) ? corners : undefined
}

/** Returns the smallest quadrilateral around what a card shows, from 0 to 1 along its edges. */
function outlineOf(texels: Texels, [u, v, u1, v1, , , u3, v3]: number[]): Corner[] {
  const cellsAlong = (toU: number, toV: number) =>
    Math.ceil(Math.hypot((toU - u) * texels.cellsPerU, (toV - v) * texels.cellsPerV)) + 1
  const [width, height] = [cellsAlong(u1, v1), cellsAlong(u3, v3)]
  const data = new Uint8Array(width * height * 4)
  for (let at = 0; at < width * height; at++) {
    const [s, t] = [((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height]
    const texel = texelAt(texels, u + (u1 - u) * s + (u3 - u) * t, v + (v1 - v) * s + (v3 - v) * t)
    data[at * 4 + 3] = Math.max(texels.means[texel + 3], texels.points[texel + 3])
  }
  const points = visibleOutline({ data, width, height }, { left: 0, bottom: 0, width, height })
  return points.length > 0 ? enclose(points, 4) : []
}

/** Moves the corners of cut-out cards in to what their texture shows, so that fewer pixels are shaded and discarded. */
export function* trimCards({ part: { geometry, material }, texels, pieces }: Section): Steps<void> {
  const uvs = uvsOf(geometry, material)
  if (!texels || !uvs || texels.hasHook || cutoffOf(material) === 0) return
  const outlines = new Map<string, Corner[]>()
  const attributes = Object.values(geometry.attributes)
  for (const piece of pieces) {
    const corners = cornersOf(piece.indices, geometry, uvs)
    if (!corners) continue
    const cornerUvs = corners.flatMap((vertex) => [uvs[vertex * 2], uvs[vertex * 2 + 1]])
    const key = cornerUvs.join()
    if (!outlines.has(key) && outlines.size < MAX_OUTLINES) outlines.set(key, outlineOf(texels, cornerUvs))
    const outline = outlines.get(key)
    if (!outline?.length) continue
    for (const { array, itemSize } of attributes) {
      for (let component = 0; component < itemSize; component++) {
        const [a, b, c, d] = corners.map((vertex) => array[vertex * itemSize + component])
        corners.forEach((vertex, index) => {
          const [s, t] = outline[Math.min(index, outline.length - 1)]
          array[vertex * itemSize + component] = (a + (b - a) * s) * (1 - t) + (d + (c - d) * s) * t
        })
      }
    }
    Object.assign(piece, yield* measurePiece(geometry, piece.indices))
  }
}
