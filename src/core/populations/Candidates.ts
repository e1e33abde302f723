import type { Region } from '../region'
import type { Site } from '../Site'

/** A site's `idA`, `idB` and `idC`. The first is negative for candidates that a population makes itself. */
export type CandidateId = readonly [number, number, number]

export interface CandidateQuery {
  salt: number
  region: Region
  /** A rank that no plant in this part of the region reaches. */
  ceiling(part: Region): number
  /** Filled in for each candidate, before `visit`. */
  site: Site
  visit(): void
}

/**
 * Visits at least every candidate in the region whose rank is below the ceiling. A candidate's position, rank, key
 * and id depend on the salt alone, never on the query.
 */
export type Candidates = (query: CandidateQuery) => void

/** A tighter ceiling is worth asking for when a cell may hold more than this many candidates. */
export const WORTH_BOUNDING = 12
