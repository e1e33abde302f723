import { Color, Euler, Matrix4, SRGBColorSpace, Vector3, type MeshStandardMaterial } from 'three'
import type { PlantPart } from '../../src/species/PlantModel'

const SIDE = 96
const LINEAR = Array.from({ length: 256 }, (_, byte) => new Color().setRGB(byte / 255, 0, 0, SRGBColorSpace).r)

/**
 * Draws a part on the CPU, with its cut-outs, from a few directions at one pitch. Returns the pixels that it covers,
 * their mean unlit colour, and how many triangles lie behind each of them.
 */
export function silhouette({ geometry, material }: PlantPart, height: number, radius: number, pitch: number) {
  const { data, width, height: rows } = (material as MeshStandardMaterial).map!.image as ImageData
  const { position, uv, color } = geometry.attributes
  const indices = geometry.index!.array
  const scale = SIDE / (1.3 * Math.max(height, 2 * radius))
  const sum = [0, 0, 0]
  let [cover, drawn] = [0, 0]
  for (const yaw of [0.3, 2.4, 4.5]) {
    const toPixels = new Matrix4()
      .makeRotationFromEuler(new Euler(pitch, yaw, 0))
      .scale(new Vector3().setScalar(scale))
      .setPosition(SIDE / 2, SIDE / 2, 0)
      .multiply(new Matrix4().makeTranslation(0, -height / 2, 0))
    const points = position.clone().applyMatrix4(toPixels).array
    const depths = new Float32Array(SIDE * SIDE).fill(-Infinity)
    const colors = new Float32Array(3 * SIDE * SIDE)
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [indices[at], indices[at + 1], indices[at + 2]]
      const [x, y] = [points[3 * a], points[3 * a + 1]]
      const [bx, by, cx, cy] = [points[3 * b] - x, points[3 * b + 1] - y, points[3 * c] - x, points[3 * c + 1] - y]
      const area = bx * cy - by * cx
      const [right, top] = [Math.min(SIDE - 1, x + Math.max(0, bx, cx)), Math.min(SIDE - 1, y + Math.max(0, by, cy))]
      for (let row = Math.max(0, Math.ceil(y + Math.min(0, by, cy))); row <= top; row++) {
        for (let column = Math.max(0, Math.ceil(x + Math.min(0, bx, cx))); column <= right; column++) {
          const s = ((column - x) * cy - (row - y) * cx) / area
          const t = ((row - y) * bx - (column - x) * by) / area
          if (!(s >= 0 && t >= 0 && s + t <= 1)) continue
          drawn++
          const read = (values: ArrayLike<number>, size: number, part: number) =>
            values[size * a + part] * (1 - s - t) + values[size * b + part] * s + values[size * c + part] * t
          const pixel = row * SIDE + column
          const texel =
            4 * ((Math.floor(read(uv.array, 2, 1) * rows) % rows) * width + Math.floor(read(uv.array, 2, 0) * width))
          if (data[texel + 3] < 128 || read(points, 3, 2) <= depths[pixel]) continue
          depths[pixel] = read(points, 3, 2)
          for (let part = 0; part < 3; part++)
            colors[3 * pixel + part] = LINEAR[data[texel + part]] * read(color.array, 3, part)
        }
      }
    }
    cover += depths.filter(Number.isFinite).length
    colors.forEach((value, at) => (sum[at % 3] += value))
  }
  return { cover, color: sum.map((value) => value / cover), overdraw: drawn / cover }
}
