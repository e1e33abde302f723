import { clamp } from '../../core/scalar'
import type { FoliageModel } from './FoliageMaterials'
import type { Foliage } from './modelSource'
import { trianglesOf } from './ShapeTable'

// A plant's size is the distance in metres from its root to its furthest vertex.

/** Up to this size, a built-in plant's change of level is too small to see, and a cross-fade would only cost time. */
export const SMALL_PLANT = 1.1
/** From this size on, a plant is drawn as a tree. */
const TREE = 3
/** A user's bush is drawn as one from this size on, if its coarsest mesh has more triangles than this. */
const BUSH = 1.2
const MAX_BUSH_TRIANGLES = 150

/** Whether a plant is drawn as an impostor from afar. Otherwise it stays a mesh, and is thinned. */
export function needsImpostors(model: FoliageModel, { alphaBlend, shape }: Foliage, size: number): boolean {
  const coarsest = model.variants[0].levels.at(-1)!
  const isSeeThrough = coarsest.some(({ material }) => material.transparent && material.opacity < 1)
  const isCostly = model.userMaterials && trianglesOf(coarsest) > MAX_BUSH_TRIANGLES
  return !alphaBlend && !shape && !isSeeThrough && size >= (isCostly ? BUSH : TREE)
}

/** The `fadeDistance` of a user's model. A tree starts to fade where it covers about three pixels of 540 lines. */
export function defaultRange(size: number): number {
  return clamp(size * (size < TREE ? 80 : 300), 80, 8000)
}
