import type { Region } from '../../core/region'
import type { CanopyJob } from '../canopy/buildCanopy'

export interface GroundJob {
  kind: 'ground'
  level: number
  i: number
  j: number
}

export interface PlantJob {
  /** Packed blades, instances of meshes, packed trees, or plain objects for the user's own renderer. */
  kind: 'blades' | 'instances' | 'trees' | 'list'
  name: string
  region: Region
  /** The tile holds the plants whose order is below this or, for trees, whose rank is. */
  limit: number
  /** For trees: whether the tile also holds instances of their meshes. */
  hasMeshes?: boolean
}

export interface SurfaceJob {
  kind: 'surface'
  region: Region
  /** Whether faces that snow could lie on are kept even where nothing else covers them. */
  takesSnow?: boolean
}

export type Job = CanopyJob | GroundJob | PlantJob | SurfaceJob

export interface TileData {
  /** The heights of the ground, or of the roots, in the tile. */
  low: number
  high: number
  /** The number of plants in the tile. */
  count: number
}

/** A job yields between pieces of its work, so that the main thread can run it in time slices. */
export type Steps<Result> = Generator<void, Result>

export function runToEnd<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}

export function buffersOf(data: TileData): ArrayBuffer[] {
  return Object.values(data).flatMap((value) => (ArrayBuffer.isView(value) ? [value.buffer as ArrayBuffer] : []))
}
