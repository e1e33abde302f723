import { Sphere, type BufferGeometry } from 'three'
import { boundsOf, type Section } from './findLeaves'
import { measureCover, type Cover } from './measureCover'
import { sumOf, triangleCount } from './pieces'
import type { Reduction } from './Reduction'
import { simplifySolid } from './simplify'
import type { Steps } from '../runInSlices'
import { thinLeaves } from './thinLeaves'

export { simplifierReady } from './simplify'

const COARSEST_TRIANGLES = 420
/** Each level costs draws, so a model of very many triangles takes larger steps instead of more. */
const MAX_LEVELS = 4
/** How far the second level may stray from the model, as a share of its radius. Each further one may stray twice as far. */
const FIRST_ERROR = 0.016
/** A level is worth its draws only if it has at most this share of the triangles of the one before. */
const LEAST_SAVING = 0.65
const FITTING_ROUNDS = 4

/** The view from above counts for less, because plants are mostly seen from the side. */
const seenArea = ({ side, top }: Cover, index: number) => 2 * side[index] + top[index]

/** Returns the geometry of each section at each coarser level. `finest` holds the sections' own. */
export function* coarserLevels(sections: Section[], finest: BufferGeometry[]): Steps<BufferGeometry[][]> {
  const total = sumOf(finest, triangleCount)
  const count = Math.min(MAX_LEVELS, Math.ceil(Math.log(total / COARSEST_TRIANGLES) / Math.log(4) - 0.15))
  const bounds = boundsOf(sections.flatMap(({ pieces }) => pieces)).getBoundingSphere(new Sphere())
  const measure = (geometries: BufferGeometry[]) =>
    measureCover(
      sections.map(({ part: { material }, texels }, index) => ({ geometry: geometries[index], material, texels })),
      bounds,
    )
  const wanted = yield* measure(finest)
  // Triangles go to the sections that have many and that are seen most.
  const weights = finest.map((geometry, index) => Math.sqrt(triangleCount(geometry) * seenArea(wanted, index)) + 1e-9)

  const levels: BufferGeometry[][] = []
  for (let level = 1; level <= count; level++) {
    // The first step is the largest, because a fine model has the most to spare.
    const budget = total * (COARSEST_TRIANGLES / total) ** ((level / count) ** 0.82)
    const error = FIRST_ERROR * bounds.radius * 2 ** (level - 1)
    const reductions: Reduction[] = []
    for (const [index, { part, pieces, isThinned }] of sections.entries()) {
      const triangles = Math.max(8, (budget * weights[index]) / sumOf(weights, (weight) => weight))
      reductions.push(
        yield* isThinned
          ? thinLeaves(part.geometry, pieces, triangles, error, bounds.radius)
          : simplifySolid(finest[index], triangles, error),
      )
    }
    const geometries = reductions.map(({ geometry }) => geometry)
    if (sumOf(geometries, triangleCount) > LEAST_SAVING * sumOf(levels.at(-1) ?? finest, triangleCount)) continue
    // Fitting each section's visible area keeps the plant's colour as well as its cover.
    for (let round = 0; round < FITTING_ROUNDS; round++) {
      const cover = yield* measure(geometries)
      for (const [index, reduction] of reductions.entries()) {
        if (seenArea(cover, index) > 0) reduction.enlarge((seenArea(wanted, index) / seenArea(cover, index)) ** 1.2)
        yield
      }
    }
    levels.push(geometries)
  }
  return levels
}
