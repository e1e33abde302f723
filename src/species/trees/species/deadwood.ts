import { growTree } from '../growTree'
import { runInSlices } from '../../runInSlices'
import type { TreeRecipe } from '../TreeRecipe'

/** Fallen logs, stumps and standing snags: broken trunks with a few dead branches. */
const DEADWOOD: TreeRecipe = {
  form(_, [height, crownRadius, , logLength]) {
    const isSnag = height > 2
    return {
      trunk: {
        top: 1,
        lean: logLength ? 0 : 0.04 * height,
        winding: logLength || isSnag ? 0.05 : 0,
        flare: isSnag ? 0.8 : 1.1,
        roots: 1,
        isBroken: true,
      },
      deadBranches: logLength
        ? { count: 6, heights: [0.3, 0.92], length: 1.2 }
        : { count: isSnag ? height + 2 : 0, heights: [0.35, 0.95], length: 0.85 * crownRadius },
    }
  },
  bark: {
    plates: [12, 4],
    furrow: 0.45,
    relief: 0.9,
    color: [122, 108, 92],
    furrowColor: [44, 36, 30],
    marks: [
      { count: [4, 4], cover: 0.28, color: [156, 142, 120], opacity: 0.85 },
      { count: [9, 16], cover: 0.2, color: [104, 118, 74], opacity: 0.5 },
    ],
  },
  moss: 1.2,
  twigColor: [112, 102, 90],
  translucency: 0,
}

export default function createDeadwood() {
  return runInSlices(growTree('deadwood', DEADWOOD))
}
