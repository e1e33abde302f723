import { Color } from 'three'
import { cutoffOf } from '../cutoff'
import type { PlantPart } from '../PlantModel'
import { texelAt, uvsOf, type Texels } from './Texels'

/** Steps of the R2 sequence, which spreads points evenly over a square. */
const [STEP_U, STEP_V] = [0.7548776662, 0.569840291]

export interface SurfaceColor {
  /** The mean of what is not cut away, in linear light. */
  color: Color
  /** The share that is cut away, 0..1. */
  clear: number
}

/** Measures some triangles of a part at `count` points: its map times its vertex colours, without the material's own `color`. */
export function surfaceColor(
  { geometry, material }: PlantPart,
  texels: Texels | undefined,
  indices: ArrayLike<number>,
  count: number,
): SurfaceColor {
  const uvs = uvsOf(geometry, material)
  const colors = material.vertexColors ? geometry.attributes.color : undefined
  const cutoff = 255 * cutoffOf(material)
  const sums = [0, 0, 0]
  let solid = 0
  for (let point = 0; point < count; point++) {
    const first = 3 * Math.floor(((point + 0.5) / count) * (indices.length / 3))
    let [u, v] = [(0.3 + point * STEP_U) % 1, (0.3 + point * STEP_V) % 1]
    if (u + v > 1) [u, v] = [1 - u, 1 - v]
    const mix = (values: ArrayLike<number>, size: number, component: number) =>
      values[indices[first] * size + component] * (1 - u - v) +
      values[indices[first + 1] * size + component] * u +
      values[indices[first + 2] * size + component] * v
    const texel = texels && uvs ? texelAt(texels, mix(uvs, 2, 0), mix(uvs, 2, 1)) : 0
    if (texels && texels.points[texel + 3] < cutoff) continue
    solid++
    for (let channel = 0; channel < 3; channel++) {
      const painted = colors ? mix(colors.array, colors.itemSize, channel) : 1
      sums[channel] += painted * (texels ? (texels.points[texel + channel] / 255) ** 2 : 1)
    }
  }
  const color = new Color().fromArray(sums).multiplyScalar(1 / Math.max(solid, 1))
  return { color, clear: 1 - solid / count }
}
