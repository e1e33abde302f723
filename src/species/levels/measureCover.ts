import { BackSide, DoubleSide, Euler, Matrix4, Vector3, type BufferGeometry, type Material, type Sphere } from 'three'
import { cutoffOf } from '../cutoff'
import { BATCH } from './pieces'
import type { Steps } from '../runInSlices'
import { texelAt, uvsOf, type Texels } from './Texels'

export interface Surface {
  geometry: BufferGeometry
  material: Material
  texels: Texels | undefined
}

/** The square metres of each surface that are seen, on average from the side, and from above. */
export interface Cover {
  side: number[]
  top: number[]
}

const SIZE = 112
/** The pitch and the yaw of each view. The angles are odd, so that no face of a regular model is seen edge-on. */
export const SIDE_VIEWS = [
  [0.05, 0.3],
  [0.1, 2.4],
  [0.3, 4.5],
]
export const TOP_VIEW = [1.5, 0.2]

/** Draws one surface into a depth buffer, and writes its id and its triangle's place where it is nearest. */
function* rasterize(surface: Surface, id: number, toPixels: Matrix4, depths: Float32Array, ids: Int32Array) {
  const { geometry, material, texels } = surface
  const { position } = geometry.attributes
  const points = new Float32Array(position.count * 3)
  const point = new Vector3()
  for (let vertex = 0; vertex < position.count; vertex++)
    point
      .fromBufferAttribute(position, vertex)
      .applyMatrix4(toPixels)
      .toArray(points, vertex * 3)
  const cutoff = 255 * cutoffOf(material)
  const uvs = texels && cutoff > 0 ? uvsOf(geometry, material) : undefined
  const indices = geometry.index!.array

  const drawTriangle = (first: number) => {
    const a = indices[first]
    const b = indices[first + 1]
    const c = indices[first + 2]
    const x = points[a * 3]
    const y = points[a * 3 + 1]
    const bx = points[b * 3] - x
    const by = points[b * 3 + 1] - y
    const cx = points[c * 3] - x
    const cy = points[c * 3 + 1] - y
    const area = bx * cy - by * cx
    if (area === 0 || (material.side !== DoubleSide && area > 0 === (material.side === BackSide))) return
    const lastRow = Math.min(SIZE - 1, y + Math.max(0, by, cy))
    const lastColumn = Math.min(SIZE - 1, x + Math.max(0, bx, cx))
    for (let row = Math.max(0, Math.ceil(y + Math.min(0, by, cy))); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.ceil(x + Math.min(0, bx, cx))); column <= lastColumn; column++) {
        const s = ((column - x) * cy - (row - y) * cx) / area
        const t = ((row - y) * bx - (column - x) * by) / area
        const r = 1 - s - t
        if (s < 0 || t < 0 || r < 0) continue
        const depth = points[a * 3 + 2] * r + points[b * 3 + 2] * s + points[c * 3 + 2] * t
        if (depth <= depths[row * SIZE + column]) continue
        if (uvs) {
          const u = uvs[a * 2] * r + uvs[b * 2] * s + uvs[c * 2] * t
          const v = uvs[a * 2 + 1] * r + uvs[b * 2 + 1] * s + uvs[c * 2 + 1] * t
          if (texels!.points[texelAt(texels!, u, v) + 3] < cutoff) continue
        }
        depths[row * SIZE + column] = depth
        ids[2 * (row * SIZE + column)] = id
        ids[2 * (row * SIZE + column) + 1] = first
      }
    }
  }
  for (let at = 0; at < indices.length; at += 3) {
    drawTriangle(at)
    if (at % BATCH === 0) yield
  }
}

/** Returns, for each surface, the three indices of the triangle in each pixel that shows it, and a pixel's square metres. */
export function* findVisible(surfaces: Surface[], { center, radius }: Sphere, [pitch, yaw]: number[]) {
  const scale = SIZE / 2 / radius
  const toPixels = new Matrix4()
    .makeRotationFromEuler(new Euler(pitch, yaw, 0))
    .scale(new Vector3(scale, scale, scale))
    .setPosition(SIZE / 2, SIZE / 2, 0)
    .multiply(new Matrix4().makeTranslation(center.clone().negate()))
  const depths = new Float32Array(SIZE * SIZE).fill(-Infinity)
  const ids = new Int32Array(2 * SIZE * SIZE).fill(-1)
  for (const [index, surface] of surfaces.entries()) yield* rasterize(surface, index, toPixels, depths, ids)
  const indices = surfaces.map((): number[] => [])
  for (let at = 0; at < ids.length; at += 2)
    for (let corner = 0; ids[at] >= 0 && corner < 3; corner++)
      indices[ids[at]].push(surfaces[ids[at]].geometry.index!.array[ids[at + 1] + corner])
  return { indices, pixelArea: 1 / scale ** 2 }
}

function* measureView(surfaces: Surface[], bounds: Sphere, view: number[]): Steps<number[]> {
  const { indices, pixelArea } = yield* findVisible(surfaces, bounds, view)
  return indices.map(({ length }) => (pixelArea * length) / 3)
}

/** Draws a plant on the CPU, with its cut-outs, to find how much of each surface the others leave in sight. */
export function* measureCover(surfaces: Surface[], bounds: Sphere): Steps<Cover> {
  const side = surfaces.map(() => 0)
  for (const view of SIDE_VIEWS)
    (yield* measureView(surfaces, bounds, view)).forEach((area, index) => (side[index] += area / SIDE_VIEWS.length))
  return { side, top: yield* measureView(surfaces, bounds, TOP_VIEW) }
}
