import * as v from 'valibot'
import { between, coordinate, fields, has, list, point } from './fields'

export const MAX_POINTS = 1_000_000

const extent = between(0, 1e7, 'metres')
const feather = v.optional(between(0, 10_000, 'metres'))
const ring = list(point, 3, MAX_POINTS)

/** Paths, polygons and circles, each with these further fields. */
export function outlineSchema(more: v.ObjectEntries) {
  const path = fields({ path: list(point, 1, MAX_POINTS), width: extent, ...more })
  const polygon = fields({ polygon: ring, holes: v.optional(list(ring, 0, 10_000)), ...more })
  const circle = fields({ center: point, radius: extent, ...more })
  return v.lazy((input) => {
    if (has(input, 'path')) return path
    if (has(input, 'polygon')) return polygon
    return has(input, 'center', 'radius') ? circle : v.never('use { path, width }, { polygon } or { center, radius }')
  })
}

const area = outlineSchema({ feather, level: v.optional(coordinate) })
const pointWithHeight = list(coordinate, 3, 3)
const slopeLimit = fields({ maxSlope: v.optional(between(0, 45, 'degrees')) })
const road = fields({
  path: list(
    v.lazy((input) => (has(input, '2') ? pointWithHeight : point)),
    1,
    MAX_POINTS,
  ),
  width: extent,
  feather,
  grade: v.lazy((input) =>
    typeof input === 'object' ? slopeLimit : v.optional(v.boolean('use true or { maxSlope }')),
  ),
  bank: v.optional(between(0, 1000, 'metres')),
})

export const areas = list(
  v.lazy((input) => (has(input, 'grade') ? road : area)),
  0,
  100_000,
)
