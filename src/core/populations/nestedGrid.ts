import { hash1, hash2, scramble, toUnit } from '../hash'
import { gridCell, intersect, squareAround, type Region } from '../region'
import { WORTH_BOUNDING, type CandidateId, type Candidates } from './Candidates'

const ROOT_SIZE = 4096
/** A cell's hash places its point along X and, salted with this, along Z. */
const Z_SALT = 0x5bd1e995
/** Cells of this level are far below a millimetre. */
export const MAX_CANDIDATE_LEVEL = 26

export function gridCandidateBounds(salt: number, [level, i, j]: CandidateId): Region | undefined {
  if (level > MAX_CANDIDATE_LEVEL) return undefined
  let cells = 1 << level
  const size = ROOT_SIZE / cells
  let hash = hash2(salt, Math.floor(i / cells), Math.floor(j / cells))
  while ((cells >>= 1)) hash = hash1(hash, (Math.floor(i / cells) & 1) + 2 * (Math.floor(j / cells) & 1))
  return squareAround((i + toUnit(hash)) * size, (j + toUnit(scramble(hash ^ Z_SALT))) * size, 1e-6)
}

/**
 * Generates candidates from a quadtree in which every cell holds one point. When a cell splits, the quarter that
 * contains its point inherits it, and the other three get new points of higher rank. So for any density d, the points
 * ranked below d form a jittered grid of d points per m².
 */
export const nestedGrid: Candidates = ({ salt, region, maxRank, site, visit }) => {
  const { minX, minZ, maxX, maxZ } = region

  function emit(level: number, i: number, j: number, size: number, hash: number, rank: number) {
    const x = (i + toUnit(hash)) * size
    const z = (j + toUnit(scramble(hash ^ Z_SALT))) * size
    if (x < minX || x >= maxX || z < minZ || z >= maxZ) return
    site.x = x
    site.z = z
    site.rank = rank
    site.key = hash1(hash, 4)
    site.idA = level
    site.idB = i
    site.idC = j
    visit()
  }

  /** `u` and `v` hold the position of the cell's point as 32-bit fractions, so each halving is a shift. */
  function descend(
    level: number,
    i: number,
    j: number,
    size: number,
    hash: number,
    u: number,
    v: number,
    limit: number,
  ) {
    const cellDensity = 1 / (size * size)
    // A cell that contains the whole region cannot have a tighter limit than the region has.
    const holdsRegion = i * size <= minX && j * size <= minZ && (i + 1) * size >= maxX && (j + 1) * size >= maxZ
    if (limit > cellDensity * WORTH_BOUNDING && !holdsRegion)
      limit = Math.min(limit, maxRank(intersect(gridCell(i, j, size), region)))
    if (limit <= cellDensity) return
    const half = size / 2
    const pointQuarter = (u >>> 31) + 2 * (v >>> 31)
    for (let quarter = 0; quarter < 4; quarter++) {
      const childI = 2 * i + (quarter & 1)
      const childJ = 2 * j + (quarter >> 1)
      if ((childI + 1) * half <= minX || childI * half >= maxX || (childJ + 1) * half <= minZ || childJ * half >= maxZ)
        continue
      const childHash = hash1(hash, quarter)
      const inheritsPoint = quarter === pointQuarter
      if (!inheritsPoint) {
        // The opposite quarter comes first, which spreads the points best.
        const turn = (quarter ^ pointQuarter) === 3 ? 1 : 2 + ((quarter ^ pointQuarter ^ hash) & 1)
        const rank = cellDensity * (turn + toUnit(hash1(childHash, 5)))
        if (rank < limit) emit(level + 1, childI, childJ, half, childHash, rank)
      }
      if (limit <= 4 * cellDensity) continue
      descend(
        level + 1,
        childI,
        childJ,
        half,
        childHash,
        inheritsPoint ? u << 1 : childHash,
        inheritsPoint ? v << 1 : scramble(childHash ^ Z_SALT),
        limit,
      )
    }
  }

  const limit = maxRank(region)
  if (limit <= 0) return
  for (let j = Math.floor(minZ / ROOT_SIZE); j * ROOT_SIZE < maxZ; j++) {
    for (let i = Math.floor(minX / ROOT_SIZE); i * ROOT_SIZE < maxX; i++) {
      const hash = hash2(salt, i, j)
      const rank = toUnit(hash1(hash, 5)) / (ROOT_SIZE * ROOT_SIZE)
      if (rank < limit) emit(0, i, j, ROOT_SIZE, hash, rank)
      descend(0, i, j, ROOT_SIZE, hash, hash, scramble(hash ^ Z_SALT), limit)
    }
  }
}
