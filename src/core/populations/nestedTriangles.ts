import type { SurfaceMesh } from '../ground/SurfaceMesh'
import { triangleArea } from '../ground/triangles'
import { hash1, toUnit } from '../hash'
import { contains, grow, intersect, overlaps, regionAround, type Region } from '../region'
import { WORTH_BOUNDING, type CandidateId, type Candidates } from './Candidates'
import { MAX_CANDIDATE_LEVEL } from './nestedGrid'

/** Where the four quarters of a triangle start, in its own coordinates. The last is the middle one, upside down. */
const QUARTER_B = [0, 0.5, 0, 0.5]
const QUARTER_C = [0, 0, 0.5, 0.5]

/** A triangle of the mesh, or a piece of one that comes from splitting it into four, again and again. */
interface Subtriangle {
  triangle: number
  level: number
  /** The quarters that lead to it, as digits in base 4. */
  path: number
  /** Its first corner and the length of its legs, as weights of the triangle's second and third corners. */
  b: number
  c: number
  side: number
  hash: number
  /** Its point, in its own coordinates. */
  u: number
  v: number
}

function wholeOf(triangle: number, hash: number): Subtriangle {
  return { triangle, level: 0, path: 0, b: 0, c: 0, side: 1, hash, u: 0, v: 0 }
}

/** One quarter of a part. Its `u` and `v` are still those of the parent's point, which may lie in another quarter. */
function quarterOf({ triangle, level, path, b, c, side, hash, u, v }: Subtriangle, quarter: number): Subtriangle {
  const scale = quarter === 3 ? -0.5 : 0.5
  return {
    triangle,
    level: level + 1,
    path: path * 4 + quarter,
    b: b + QUARTER_B[quarter] * side,
    c: c + QUARTER_C[quarter] * side,
    side: side * scale,
    hash: hash1(hash, quarter),
    u: (u - QUARTER_B[quarter]) / scale,
    v: (v - QUARTER_C[quarter]) / scale,
  }
}

/** Gives the part a random point of its own. */
function placePoint(part: Subtriangle): void {
  const u = toUnit(part.hash)
  const v = toUnit(hash1(part.hash, 6))
  const isOutside = u + v > 1
  part.u = isOutside ? 1 - u : u
  part.v = isOutside ? 1 - v : v
}

function regionOf(mesh: SurfaceMesh, { triangle, b, c, side }: Subtriangle): Region {
  const corner = (weightB: number, weightC: number) => {
    const point = { triangle, weightB, weightC }
    return [mesh.read(mesh.positions, point, 3, 0), mesh.read(mesh.positions, point, 3, 2)] as const
  }
  return grow(regionAround([corner(b, c), corner(b + side, c), corner(b, c + side)]), 1e-6)
}

export function triangleCandidateBounds(
  mesh: SurfaceMesh,
  salt: number,
  [triangle, level, path]: CandidateId,
): Region | undefined {
  if (triangle * 3 >= mesh.corners.length || level < 0 || level > MAX_CANDIDATE_LEVEL) return undefined
  const quarters = Array.from(level > 0 ? Math.abs(path).toString(4).padStart(level, '0') : '', Number)
  const part = quarters.reduce(quarterOf, wholeOf(triangle, hash1(salt, triangle)))
  placePoint(part)
  return regionOf(mesh, { ...part, b: part.b + part.u * part.side, c: part.c + part.v * part.side, side: 0 })
}

/**
 * Applies the scheme of `nestedGrid` to triangles, by splitting each into four recursively. Ranks are per m² of
 * surface, so plants are spread evenly over triangles of any size, and a query visits only its own part of a huge
 * triangle.
 */
export function nestedTriangles(mesh: SurfaceMesh): Candidates {
  const { positions } = mesh

  return ({ salt, region, maxRank, site, visit }) => {
    /** The area of the triangle that is being planted. */
    let area = 0

    function emit({ triangle, level, path, b, c, side, hash, u, v }: Subtriangle, rank: number) {
      site.triangle = triangle
      site.weightB = b + u * side
      site.weightC = c + v * side
      site.x = mesh.read(positions, site, 3, 0)
      site.z = mesh.read(positions, site, 3, 2)
      if (!contains(region, site.x, site.z)) return
      site.y = site.noiseY = mesh.read(positions, site, 3, 1)
      site.rank = rank
      site.key = hash1(hash, 4)
      site.idA = triangle
      site.idB = level
      site.idC = path
      visit()
    }

    function plant(part: Subtriangle, rank: number, limit: number) {
      placePoint(part)
      if (rank < limit) emit(part, rank)
      descend(part, limit)
    }

    function descend(part: Subtriangle, limit: number) {
      const { side, hash, u, v } = part
      const cellDensity = 1 / (area * side * side)
      if (limit > cellDensity * WORTH_BOUNDING) {
        const around = regionOf(mesh, part)
        limit = overlaps(around, region) ? Math.min(limit, maxRank(intersect(around, region))) : 0
      }
      if (limit <= cellDensity) return
      const pointQuarter = u >= 0.5 ? 1 : v >= 0.5 ? 2 : u + v < 0.5 ? 0 : 3
      let turn = (hash >>> 4) % 3
      for (let quarter = 0; quarter < 4; quarter++) {
        const child = quarterOf(part, quarter)
        if (quarter === pointQuarter) descend(child, limit)
        else plant(child, cellDensity * (1 + (turn++ % 3) + toUnit(hash1(child.hash, 5))), limit)
      }
    }

    const limit = maxRank(region)
    if (limit <= 0) return
    const start = toUnit(hash1(salt, -2))
    mesh.forEachTriangle(region, (triangle) => {
      area = triangleArea(mesh, triangle)
      // A golden-ratio sequence spreads the ranks, so that neighbouring small triangles are not all planted or all
      // bare.
      const first = (start + triangle * 0.6180339887498949 + toUnit(hash1(salt + 1, triangle)) * 0.2) % 1
      // The first candidate has the lowest rank of the triangle's. Most triangles of a fine mesh stop here.
      if (first / area < limit) plant(wholeOf(triangle, hash1(salt, triangle)), first / area, limit)
    })
  }
}
