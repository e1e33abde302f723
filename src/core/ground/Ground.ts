import type { CandidateId, Candidates } from '../populations/Candidates'
import type { Region } from '../region'
import type { Site } from '../Site'
import type { SurfaceMesh } from './SurfaceMesh'

export interface Ground {
  /** Null where it is endless. */
  readonly bounds: Region | null
  /** The user's triangles, where the ground is a surface. */
  readonly mesh?: SurfaceMesh
  /** Ranked candidates, spread evenly. */
  readonly candidates: Candidates
  /** A tiny square around one of `candidates`. */
  whereIs(salt: number, id: CandidateId): Region | undefined
  /** Puts the site on the ground at its x and z: the topmost ground, or that nearest to `y`. False off the ground. */
  locate(site: Site, y?: number): boolean
  /** Fills in the height, normal and stretch of a site that came from `candidates`. */
  settle(site: Site): void
  /** At least the `stretch` of every site in the region. The bound is tighter, and slower to find, for a high `density`. */
  stretchBound(region: Region, density: number): number
  /** About the lowest and highest ground in the region. */
  heightSpan(region: Region): [number, number]
  /** Changes whenever the ground in the region does; by sculpting too, unless `withSculpting` is false. */
  signature(region: Region, withSculpting?: boolean): string
}
