import { pathLength } from '../paths'
import type { Lattice } from '../plan/Plan'
import { saturate } from '../scalar'
import type { StrokeEdit } from './editTypes'
import { PATCH } from './patches'
import type { EditRecord } from './RecordTree'
import { Segment } from './segments'

/** One stroke may move this many vertices, and its segments may visit vertices `MAX_VISITS` times in all. */
const MAX_VERTICES = 4_300_000
const MAX_VISITS = 100_000_000

/** All strokes together may reach every vertex of a 4097 × 4097 heightmap. Each vertex takes about 20 bytes. */
export const MAX_PATCHES = Math.ceil(4097 / PATCH) ** 2
export const TOO_MANY_PATCHES = 'too much ground would be sculpted in all, about 17 million vertices at most'

/** Returns the reason if this one stroke is too large to sculpt. */
export function strokeSizeProblem(
  { path, radius }: StrokeEdit,
  { cellX, cellZ, cellsX, cellsZ }: Lattice,
): string | void {
  const all = cellsX === null ? Infinity : (cellsX + 1) * (cellsZ! + 1)
  const side = 2 * radius + Math.max(cellX, cellZ)
  const dab = (side * side) / (cellX * cellZ)
  const swept = (side * pathLength(path)) / (cellX * cellZ)
  if (Math.min(all, dab + swept) > MAX_VERTICES || Math.min(all * path.length, dab * path.length + swept) > MAX_VISITS)
    return `a stroke of radius ${radius} m would sculpt too much ground at once, about 4 million vertices at most`
}

/** Visits each row of vertices that the segment may move, with the first and last such vertex in it. */
export function forEachRow(
  segment: EditRecord,
  { originX, originZ, cellX, cellZ, cellsX, cellsZ }: Lattice,
  visit: (j: number, firstI: number, lastI: number) => void,
): void {
  const radius = segment[Segment.radius]
  const [fromX, , fromZ, , toX, , toZ] = segment.slice(Segment.from)
  const xAt = (z: number) => fromX + (toX - fromX) * saturate((z - fromZ) / (toZ - fromZ))
  const first = cellsX === null ? -Infinity : 0
  const lastJ = Math.min(cellsZ ?? Infinity, (Math.max(fromZ, toZ) + radius - originZ) / cellZ)
  for (let j = Math.max(first, Math.ceil((Math.min(fromZ, toZ) - radius - originZ) / cellZ)); j <= lastJ; j++) {
    const z = originZ + j * cellZ
    // Only the part of the segment within one radius of this row can reach it.
    const [a, b] = toZ === fromZ ? [fromX, toX] : [xAt(z - radius), xAt(z + radius)]
    const beyond = Math.max(0, Math.min(fromZ, toZ) - z, z - Math.max(fromZ, toZ))
    // The reach is slightly too wide, so that rounding cannot lose a vertex on the rim.
    const reach = Math.min(radius, Math.sqrt(Math.max(0, radius * radius - beyond * beyond)) + cellX / 16)
    const firstI = Math.max(first, Math.ceil((Math.min(a, b) - reach - originX) / cellX))
    const lastI = Math.min(cellsX ?? Infinity, Math.floor((Math.max(a, b) + reach - originX) / cellX))
    if (firstI <= lastI) visit(j, firstI, lastI)
  }
}

/** Maps each row of patches that the segment may reach to the first and last such patch in that row. */
export function patchRows(segment: EditRecord, lattice: Lattice): Map<number, [first: number, last: number]> {
  const rows = new Map<number, [number, number]>()
  forEachRow(segment, lattice, (j, firstI, lastI) => {
    const row = Math.floor(j / PATCH)
    const [first, last] = rows.get(row) ?? [Infinity, -Infinity]
    rows.set(row, [Math.min(first, Math.floor(firstI / PATCH)), Math.max(last, Math.floor(lastI / PATCH))])
  })
  return rows
}
