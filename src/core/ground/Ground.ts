import type { CandidateId, Candidates } from '../populations/Candidates'
import type { Region } from '../region'
import type { Site } from '../Site'
import type { Paving } from './Paving'
import type { SurfaceMesh } from './SurfaceMesh'

export interface Ground {
  /** Null if the ground is endless. */
  readonly bounds: Region | null
  /** The user's triangles, where the ground is a surface. */
  readonly mesh?: SurfaceMesh
  /** Knows where a surface's own paths and terraces cover it. */
  readonly paving?: Paving
  /** The places where a plant could stand, spread evenly over the ground. Each has a rank. */
  readonly candidates: Candidates
  /** Returns a tiny square around the candidate with this id, or undefined if there is none. */
  boundsOf(salt: number, id: CandidateId): Region | undefined
  /**
   * Moves the site onto the topmost ground at its x and z, or onto the ground nearest to `y` if that is given. Returns
   * false if there is no ground there.
   */
  locate(site: Site, y?: number): boolean
  /** Fills in the height, normal and stretch of a site that came from `candidates`. */
  fillSite(site: Site): void
  /**
   * Returns an upper bound on the `stretch` of the region's sites. A high `density` makes a tighter bound worth the
   * time that it takes to find.
   */
  stretchBound(region: Region, density: number): number
  /** Estimates the lowest and the highest ground in the region. */
  heightSpan(region: Region): [number, number]
  /**
   * Returns a string that changes whenever the ground in the region does. Sculpting counts as a change unless
   * `withSculpting` is false.
   */
  signature(region: Region, withSculpting?: boolean): string
}
