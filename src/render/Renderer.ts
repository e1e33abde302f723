import type { Object3D } from 'three'
import type { Sight } from './Sight'

/** What one named plant draws in the camera's pass. */
export interface DrawCost {
  plants: number
  triangles: number
}

export interface DrawStats {
  /** Plants drawn in the camera's pass. */
  plants: number
  /** Plants held in resident tiles. */
  plantsStored: number
  /** Triangles in the camera's pass, without shadow passes. */
  triangles: number
  drawCalls: number
  /** Bytes of the buffers and textures that Sward made. */
  bytes: number
  /** Whether plants are thinned beyond the usual to fit `memoryBudget`. */
  overBudget?: boolean
}

/** A `renderOrder` after the opaque objects that have the default one. */
export const AFTER_THE_OPAQUE = 0.5

/** Turns the tiles of one tree into three objects. */
export interface Renderer {
  readonly object: Object3D
  /** Called just before three culls, for each camera that draws. It must be cheap when nothing has changed. */
  prepare(sight: Sight): void
  addStats(stats: DrawStats, sight: Sight): void
  dispose(): void
}

/** Tells whether any of a few counters has moved since the last call, without allocating. */
export class Revisions {
  private readonly seen = [NaN, NaN, NaN, NaN]

  haveChanged(a: number, b: number, c = 0, d = 0): boolean {
    const { seen } = this
    if (seen[0] === a && seen[1] === b && seen[2] === c && seen[3] === d) return false
    seen[0] = a
    seen[1] = b
    seen[2] = c
    seen[3] = d
    return true
  }

  reset(): void {
    this.seen[0] = NaN
  }
}
