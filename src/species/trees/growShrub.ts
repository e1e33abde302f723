import type { SpeciesName, TreeSize } from '../../core/species'
import { runInSlices } from '../runInSlices'
import { growTree, type Level } from './growTree'
import type { TreeRecipe } from './TreeRecipe'

const STEMS = { sides: 3, rootRings: [-0.3], frondSegments: 0 }

/** Shrubs stand far closer together than trees, and get no impostors, so each level has a fifth of a tree's triangles. */
const SHRUB_LEVELS: Level[] = [
  { ...STEMS, wood: 220, tolerance: 0.08, sprigs: Infinity, twigs: Infinity, area: 1 },
  { ...STEMS, wood: 24, tolerance: 0.5, sprigs: 70, twigs: 10, area: 0.85 },
  { ...STEMS, wood: 0, tolerance: 2, sprigs: 21, twigs: 4, area: 0.75 },
]

/** The coarsest level has no stems to darken it, so its leaves are darkened by this factor instead. */
const STEMLESS_SHADE = 0.93

/** Grows a shrub as a small tree that forks at the ground. */
export async function growShrub(name: SpeciesName, recipe: TreeRecipe, sizes: TreeSize[]) {
  const model = await runInSlices(growTree(name, recipe, sizes, SHRUB_LEVELS))
  for (const { levels } of model.variants) {
    const { array } = levels.at(-1)![0].geometry.attributes.color
    for (let at = 0; at < array.length; at++) array[at] *= STEMLESS_SHADE
  }
  return model
}
