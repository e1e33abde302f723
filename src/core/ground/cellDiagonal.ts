import type { Lattice } from '../plan/Plan'

export function cellDiagonal({ cellX, cellZ }: Lattice): number {
  return Math.sqrt(cellX * cellX + cellZ * cellZ)
}
