import type { Lattice } from '../plan/Plan'
import type { Region } from '../region'
import { Header, type Records } from './Records'

/**
 * The number of vertices along each side of a patch. A patch's record holds the metres by which each was sculpted, in
 * rows.
 */
export const PATCH = 8

export function patchRegion({ originX, originZ, cellX, cellZ }: Lattice, patchI: number, patchJ: number): Region {
  const minX = originX + patchI * PATCH * cellX
  const minZ = originZ + patchJ * PATCH * cellZ
  return { minX, minZ, maxX: minX + (PATCH - 1) * cellX, maxZ: minZ + (PATCH - 1) * cellZ }
}

export function indexInPatch(i: number, j: number): number {
  return (j & (PATCH - 1)) * PATCH + (i & (PATCH - 1))
}

/** Returns a function that gives the metres by which a vertex of the finest lattice was sculpted. */
export function sculptReader(records: Records, lattice: Lattice): (i: number, j: number) => number {
  let [patchI, patchJ] = [NaN, NaN]
  let patch: Float64Array | undefined
  const keep = (record: Float64Array) => (patch = record)
  return (i, j) => {
    if (Math.floor(i / PATCH) !== patchI || Math.floor(j / PATCH) !== patchJ) {
      patchI = Math.floor(i / PATCH)
      patchJ = Math.floor(j / PATCH)
      patch = undefined
      records.forEach(patchRegion(lattice, patchI, patchJ), keep)
    }
    return patch ? patch[Header.length + indexInPatch(i, j)] : 0
  }
}
