import type { Region } from '../region'
import type { Site } from '../Site'

/** A site's `idA`, `idB` and `idC`. The first is negative for candidates that a population makes itself. */
export type CandidateId = readonly [number, number, number]

export interface CandidateQuery {
  salt: number
  region: Region
  /** Returns an upper bound on the ranks of the plants in this part of the region. */
  maxRank(part: Region): number
  /** Filled in for each candidate, before `visit`. */
  site: Site
  visit(): void
}

/**
 * Visits every candidate in the region whose rank is below `maxRank`, and perhaps others. A candidate's position, rank,
 * key and id depend only on the salt, never on the query.
 */
export type Candidates = (query: CandidateQuery) => void

/** A cell asks for its own, tighter `maxRank` only if it may hold more than this many candidates. */
export const WORTH_BOUNDING = 12
