import { memoize } from '../memoize'
import type { AssetId, Assets } from '../plan/Plan'
import type { CandidateId, Candidates } from '../populations/Candidates'
import { nestedTriangles, triangleCandidateBounds } from '../populations/nestedTriangles'
import { grow, overlaps, regionAround, type Region } from '../region'
import type { Site } from '../Site'
import type { TrimeshData } from './colliders'
import type { Ground } from './Ground'
import { Paving } from './Paving'
import type { PartSet, SurfaceData } from './SurfaceData'
import { SurfaceMesh } from './SurfaceMesh'

declare module '../optionalCode' {
  interface OptionalCode {
    surfaceGround: typeof surfaceGround
  }
}

/** The user's own triangles as the ground, walls and overhangs included. */
export class SurfaceGround implements Ground {
  readonly bounds: Region
  readonly candidates: Candidates
  readonly paving: Paving
  /** The triangle that `locate` last found. */
  lastFound = 0

  constructor(
    readonly mesh: SurfaceMesh,
    private readonly key: string,
  ) {
    // A region excludes its maximum edges, so the bounds are grown to include a wall that lies exactly on one.
    this.bounds = grow(mesh.bounds, 0.001)
    this.candidates = nestedTriangles(mesh)
    this.paving = new Paving(mesh)
  }

  boundsOf(salt: number, id: CandidateId): Region | undefined {
    return triangleCandidateBounds(this.mesh, salt, id)
  }

  locate(site: Site, y?: number): boolean {
    const { mesh } = this
    if (!mesh.find(site, y)) return false
    this.lastFound = site.triangle
    if (y !== undefined) {
      site.x = mesh.read(mesh.positions, site, 3, 0)
      site.z = mesh.read(mesh.positions, site, 3, 2)
    }
    site.y = site.noiseY = mesh.read(mesh.positions, site, 3, 1)
    this.fillSite(site)
    return true
  }

  fillSite(site: Site): void {
    const { mesh } = this
    const { normals } = mesh
    site.stretch = 1
    site.setNormal(mesh.read(normals, site, 3, 0), mesh.read(normals, site, 3, 1), mesh.read(normals, site, 3, 2))
  }

  stretchBound(): number {
    return 1
  }

  heightSpan(region: Region): [number, number] {
    const { positions, corners } = this.mesh
    let low = Infinity
    let high = -Infinity
    this.mesh.forEachTriangle(region, (triangle) => {
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        low = Math.min(low, positions[corners[corner] * 3 + 1])
        high = Math.max(high, positions[corners[corner] * 3 + 1])
      }
    })
    return [low, high]
  }

  /** The triangles that touch the region, for a collider. */
  trimesh(region: Region): TrimeshData | undefined {
    const { positions, corners } = this.mesh
    const starts: number[] = []
    this.mesh.forEachTriangle(region, (triangle) => {
      const own = [0, 1, 2].map((corner) => corners[triangle * 3 + corner] * 3)
      if (overlaps(regionAround(own.map((at) => [positions[at], positions[at + 2]])), region)) starts.push(...own)
    })
    if (starts.length === 0) return undefined
    const vertices = new Float32Array(starts.length * 3)
    starts.forEach((start, index) => vertices.set(positions.subarray(start, start + 3), index * 3))
    return { args: [vertices, new Uint32Array(starts.length).map((_, index) => index)] }
  }

  signature(): string {
    return this.key
  }
}

/** Grounds are cached by their data and their parts, since every dab of a brush makes a new world. */
const groundsOf = memoize((_: SurfaceData) => new WeakMap<object, SurfaceGround>())

/** Returns the ground of a surface's data or, with `parts`, of those parts alone. */
export function surfaceGround(assets: Assets, id: AssetId, parts?: AssetId): SurfaceGround {
  const data = assets.get(id) as SurfaceData
  const kept = assets.get(parts!) as PartSet | undefined
  const known = groundsOf(data)
  const key = kept ?? data
  if (!known.has(key)) known.set(key, new SurfaceGround(new SurfaceMesh(data, kept), `surface ${id} ${parts}`))
  return known.get(key)!
}
