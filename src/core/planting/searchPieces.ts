import { cellOf, type Region } from '../region'
import { clamp } from '../scalar'

const CANDIDATES_PER_PIECE = 20_000
const MAX_PIECES_ACROSS = 64

/**
 * Cuts a region into pieces, given the number of candidates that are expected in it. Searching piece by piece is
 * faster, since each piece skips the areas and footprints that do not reach it.
 */
export function searchPieces(region: Region, expected: number): Region[] {
  const across = clamp(Math.ceil(Math.sqrt(expected / CANDIDATES_PER_PIECE)), 1, MAX_PIECES_ACROSS)
  return Array.from({ length: across * across }, (_, at) =>
    cellOf(region, across, at % across, Math.floor(at / across)),
  )
}
