import { atSite, type SurfaceMesh } from '../ground/SurfaceMesh'
import { hash1, toUnit } from '../hash'
import { contains, grow, intersect, overlaps, regionAround, type Region } from '../region'
import { Site } from '../Site'
import { WORTH_BOUNDING, type CandidateId, type Candidates } from './Candidates'
import { DEEPEST_LEVEL } from './nestedGrid'

/** Where the four quarters of a triangle start, in its own coordinates. The last is the middle one, upside down. */
const QUARTER_B = [0, 0.5, 0, 0.5]
const QUARTER_C = [0, 0, 0.5, 0.5]

function triangleArea(positions: Float32Array, at: number): number {
  const [ax, ay, az, bx, by, bz, cx, cy, cz] = positions.subarray(at, at + 9)
  const x = (by - ay) * (cz - az) - (bz - az) * (cy - ay)
  const y = (bz - az) * (cx - ax) - (bx - ax) * (cz - az)
  const z = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
  return Math.sqrt(x * x + y * y + z * z) / 2
}

export function whereOnTriangles({ positions }: SurfaceMesh, [triangle, level, path]: CandidateId): Region | undefined {
  if (triangle * 9 >= positions.length || level < 0 || level > DEEPEST_LEVEL) return undefined
  let [b, c, side] = [0, 0, 1]
  for (const digit of level > 0 ? Math.abs(path).toString(4).padStart(level, '0') : '') {
    b += QUARTER_B[Number(digit)] * side
    c += QUARTER_C[Number(digit)] * side
    side *= digit === '3' ? -0.5 : 0.5
  }
  const corner = (weightB: number, weightC: number) => {
    const site = Object.assign(new Site(), { triangle, weightB, weightC })
    return [atSite(positions, site, 3, 0), atSite(positions, site, 3, 2)] as const
  }
  return grow(regionAround([corner(b, c), corner(b + side, c), corner(b, c + side)]), 1e-6)
}

/** Kept from one world to the next, since every dab of a brush makes a new one. */
const areasByMesh = new WeakMap<SurfaceMesh, Float64Array>()

/**
 * The nested grid's scheme on triangles, each cut into four again and again. Ranks are per m² of surface, so plants
 * are even whatever the triangles' sizes, and a query visits only its own part of a huge triangle.
 */
export function nestedTriangles(mesh: SurfaceMesh): Candidates {
  const { positions } = mesh
  const areas =
    areasByMesh.get(mesh) ??
    Float64Array.from({ length: positions.length / 9 }, (_, triangle) => triangleArea(positions, triangle * 9))
  areasByMesh.set(mesh, areas)

  return ({ salt, region, ceiling, site, visit }) => {
    let triangle = 0
    const along = (axis: number, b: number, c: number) => {
      const at = triangle * 9 + axis
      return positions[at] + (positions[at + 3] - positions[at]) * b + (positions[at + 6] - positions[at]) * c
    }

    /** A part has its first corner at weights `b`, `c` and legs of length `side`; its point is at `u`, `v` in it. */
    function plant(
      level: number,
      path: number,
      b: number,
      c: number,
      side: number,
      hash: number,
      rank: number,
      limit: number,
    ) {
      let u = toUnit(hash)
      let v = toUnit(hash1(hash, 6))
      if (u + v > 1) [u, v] = [1 - u, 1 - v]
      if (rank < limit) {
        site.triangle = triangle
        site.weightB = b + u * side
        site.weightC = c + v * side
        site.x = atSite(positions, site, 3, 0)
        site.z = atSite(positions, site, 3, 2)
        if (contains(region, site.x, site.z)) {
          site.y = site.noiseY = atSite(positions, site, 3, 1)
          site.rank = rank
          site.key = hash1(hash, 4)
          site.idA = triangle
          site.idB = level
          site.idC = path
          visit()
        }
      }
      descend(level, path, b, c, side, hash, u, v, limit)
    }

    function descend(
      level: number,
      path: number,
      b: number,
      c: number,
      side: number,
      hash: number,
      u: number,
      v: number,
      limit: number,
    ) {
      const taken = 1 / (areas[triangle] * side * side)
      if (limit > taken * WORTH_BOUNDING) {
        const xs = [along(0, b, c), along(0, b + side, c), along(0, b, c + side)]
        const zs = [along(2, b, c), along(2, b + side, c), along(2, b, c + side)]
        const part = {
          minX: Math.min(...xs) - 1e-6,
          minZ: Math.min(...zs) - 1e-6,
          maxX: Math.max(...xs) + 1e-6,
          maxZ: Math.max(...zs) + 1e-6,
        }
        limit = overlaps(part, region) ? Math.min(limit, ceiling(intersect(part, region))) : 0
      }
      if (limit <= taken) return
      const heir = u >= 0.5 ? 1 : v >= 0.5 ? 2 : u + v < 0.5 ? 0 : 3
      let turn = (hash >>> 4) % 3
      for (let quarter = 0; quarter < 4; quarter++) {
        const scale = quarter === 3 ? -0.5 : 0.5
        const childB = b + QUARTER_B[quarter] * side
        const childC = c + QUARTER_C[quarter] * side
        const childHash = hash1(hash, quarter)
        if (quarter === heir) {
          const childU = (u - QUARTER_B[quarter]) / scale
          descend(
            level + 1,
            path * 4 + quarter,
            childB,
            childC,
            side * scale,
            childHash,
            childU,
            (v - QUARTER_C[quarter]) / scale,
            limit,
          )
        } else {
          const rank = taken * (1 + (turn++ % 3) + toUnit(hash1(childHash, 5)))
          plant(level + 1, path * 4 + quarter, childB, childC, side * scale, childHash, rank, limit)
        }
      }
    }

    const limit = ceiling(region)
    if (limit <= 0) return
    const start = toUnit(hash1(salt, -2))
    mesh.forEachTriangle(region, (index) => {
      triangle = index
      if (areas[index] === 0) return
      // The golden sequence keeps neighbouring small triangles from all being planted, or all missed.
      const first = (start + index * 0.6180339887498949 + toUnit(hash1(salt + 1, index)) * 0.2) % 1
      plant(0, 0, 0, 0, 1, hash1(salt, index), first / areas[index], limit)
    })
  }
}
