import type { Object3D } from 'three'
import type { CullingFrustum } from './view/CullingFrustum'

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
  prepare(sight: CullingFrustum): void
  addStats(stats: DrawStats): void
  dispose(): void
}
