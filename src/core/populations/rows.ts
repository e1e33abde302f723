import { cosDegrees } from '../angles'
import type { Ground } from '../ground/Ground'
import { hash1, hash2, toUnit } from '../hash'
import type { PopulationPlan } from '../plan/Plan'
import { contains, regionAround, squareAround } from '../region'
import type { Site } from '../Site'
import type { Candidates } from './Candidates'
import type { Population } from './Population'

/** One candidate in each spot of a regular lattice on the map, dropped onto the ground. */
export function rows(
  { spacing, angle, jitter }: Extract<PopulationPlan, { technique: 'rows' }>,
  ground: Ground,
): Partial<Population> {
  const [stepX, stepZ] = spacing
  const cos = angle === 0 ? 1 : cosDegrees(angle)
  const sin = angle === 0 ? 0 : cosDegrees(angle - 90)

  function place(site: Pick<Site, 'key' | 'x' | 'z'>, i: number, j: number): void {
    const u = (i + 0.5 + jitter * (toUnit(hash1(site.key, -3)) - 0.5)) * stepX
    const v = (j + 0.5 + jitter * (toUnit(hash1(site.key, -4)) - 0.5)) * stepZ
    site.x = u * cos + v * sin
    site.z = v * cos - u * sin
  }

  const candidates: Candidates = ({ salt, region, maxRank, site, visit }) => {
    const limit = maxRank(region)
    if (limit <= 0) return
    const corners = [region.minX, region.maxX].flatMap((x) =>
      [region.minZ, region.maxZ].map((z) => [(x * cos - z * sin) / stepX, (x * sin + z * cos) / stepZ] as const),
    )
    const spots = regionAround(corners)
    // Ranks are nested by powers of two, so a low limit needs only one spot from each block of stride × stride.
    const full = 1 / (stepX * stepZ)
    let stride = 1
    while (stride < 1 << 20 && full / (4 * stride * stride) >= limit) stride *= 2
    for (let blockJ = Math.floor(spots.minZ / stride); blockJ * stride <= spots.maxZ; blockJ++) {
      for (let blockI = Math.floor(spots.minX / stride); blockI * stride <= spots.maxX; blockI++) {
        // Go down to the block's lowest-ranked spot. Its rank comes from the largest block in which it is the lowest.
        let i = blockI
        let j = blockJ
        for (let size = stride; size > 1; size /= 2) {
          const quarter = lowestQuarterOf(salt, size, i, j)
          i = 2 * i + (quarter & 1)
          j = 2 * j + (quarter >> 1)
        }
        site.key = hash2(salt, i, j)
        site.rank = full * rankShare(salt, blockI, blockJ, stride, toUnit(hash1(site.key, -2)))
        if (site.rank >= limit) continue
        place(site, i, j)
        site.idA = -1
        site.idB = i
        site.idC = j
        if (contains(region, site.x, site.z) && ground.locate(site)) visit()
      }
    }
  }

  return {
    candidates,
    boundsOf([kind, i, j], salt) {
      if (kind !== -1) return undefined
      const site = { key: hash2(salt, i, j), x: 0, z: 0 }
      place(site, i, j)
      return squareAround(site.x, site.z, 1e-6)
    },
  }
}

/** The quarter of a block of spots that holds its lowest-ranked one. */
function lowestQuarterOf(salt: number, size: number, i: number, j: number): number {
  return hash2(hash1(salt, size), i, j) & 3
}

/** The rank, in 0..1, of the lowest-ranked spot in a block. */
function rankShare(salt: number, blockI: number, blockJ: number, blockSize: number, random: number): number {
  for (let size = blockSize, i = blockI, j = blockJ; size < 1 << 20; size *= 2, i >>= 1, j >>= 1) {
    const turn = ((i & 1) + 2 * (j & 1)) ^ lowestQuarterOf(salt, 2 * size, i >> 1, j >> 1)
    if (turn > 0) return (4 - turn + random) / (4 * size * size)
  }
  return 0
}
