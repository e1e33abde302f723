import type { CandidateId, Candidates } from '../populations/Candidates'
import { nestedTriangles, triangleCandidateBounds } from '../populations/nestedTriangles'
import { grow, overlaps, regionAround, type Region } from '../region'
import type { Site } from '../Site'
import type { TrimeshData } from './colliders'
import type { Ground } from './Ground'
import { atSite, type SurfaceMesh } from './SurfaceMesh'

/** The user's own triangles as the ground, walls and overhangs included. */
export class SurfaceGround implements Ground {
  readonly bounds: Region
  readonly candidates: Candidates

  constructor(
    readonly mesh: SurfaceMesh,
    private readonly id: number,
  ) {
    // A region excludes its maximum edges, so the bounds are grown to include a wall that lies exactly on one.
    this.bounds = grow(mesh.bounds, 0.001)
    this.candidates = nestedTriangles(mesh)
  }

  boundsOf(salt: number, id: CandidateId): Region | undefined {
    return triangleCandidateBounds(this.mesh, salt, id)
  }

  locate(site: Site, y?: number): boolean {
    if (!this.mesh.find(site, y)) return false
    if (y !== undefined) {
      site.x = atSite(this.mesh.positions, site, 3, 0)
      site.z = atSite(this.mesh.positions, site, 3, 2)
    }
    site.y = site.noiseY = atSite(this.mesh.positions, site, 3, 1)
    this.fillSite(site)
    return true
  }

  fillSite(site: Site): void {
    const { normals } = this.mesh
    site.stretch = 1
    site.setNormal(atSite(normals, site, 3, 0), atSite(normals, site, 3, 1), atSite(normals, site, 3, 2))
  }

  stretchBound(): number {
    return 1
  }

  heightSpan(region: Region): [number, number] {
    const { positions } = this.mesh
    let low = Infinity
    let high = -Infinity
    this.mesh.forEachTriangle(region, (triangle) => {
      for (let index = triangle * 9 + 1; index < triangle * 9 + 9; index += 3) {
        low = Math.min(low, positions[index])
        high = Math.max(high, positions[index])
      }
    })
    return [low, high]
  }

  /** The triangles that touch the region, for a collider. */
  trimesh(region: Region): TrimeshData | undefined {
    const { positions } = this.mesh
    const starts: number[] = []
    this.mesh.forEachTriangle(region, (triangle) => {
      const corners = [0, 3, 6].map((at) => [positions[triangle * 9 + at], positions[triangle * 9 + at + 2]] as const)
      if (overlaps(regionAround(corners), region)) starts.push(triangle * 9)
    })
    if (starts.length === 0) return undefined
    const vertices = new Float32Array(starts.length * 9)
    starts.forEach((start, index) => vertices.set(positions.subarray(start, start + 9), index * 9))
    return { args: [vertices, new Uint32Array(starts.length * 3).map((_, index) => index)] }
  }

  signature(): string {
    return `surface ${this.id}`
  }
}
