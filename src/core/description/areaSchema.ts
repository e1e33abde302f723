import * as v from 'valibot'
import { between, coordinate, fields, has, list, point } from './fields'

export const MAX_POINTS = 1_000_000

const extent = between(0, 1e7, 'metres')
const edge = { feather: v.optional(between(0, 10_000, 'metres')), level: v.optional(coordinate) }
const ring = list(point, 3, MAX_POINTS)
const path = fields({ path: list(point, 1, MAX_POINTS), width: extent, ...edge })
const polygon = fields({ polygon: ring, holes: v.optional(list(ring, 0, 10_000)), ...edge })
const circle = fields({ center: point, radius: extent, ...edge })
const area = v.lazy((input) => {
  if (has(input, 'path')) return path
  if (has(input, 'polygon')) return polygon
  return has(input, 'center', 'radius') ? circle : v.never('use { path, width }, { polygon } or { center, radius }')
})

export const areas = list(area, 0, 100_000)
