import { mix, saturate } from '../../../core/scalar'
import { veined } from '../../toolkit/leafForms'
import { paintSprig } from '../texture/sprig'
import { growTree } from '../growTree'
import { runInSlices } from '../../runInSlices'
import type { TreeRecipe } from '../TreeRecipe'

/** Broad at the base and drawn out to a point, with a toothed edge. */
const toothedLeaf = (along: number) =>
  Math.min(1.9 * Math.sqrt(along), 1.4 * (1 - along)) * (0.92 + 0.08 * Math.sin(50 * along))

/** A slender white stem with steep limbs, from which the twigs hang in a light, open crown. */
const BIRCH: TreeRecipe = {
  form: (age) => ({
    trunk: { top: 0.92, lean: mix(0.3, 0.9, age), winding: mix(0.08, 0.2, age), flare: 0.7, roots: 0.6 },
    crown: {
      base: mix(0.25, 0.3, age),
      profile: [0.7, 1, 1, 0.9, 0.75, 0.52, 0.1],
      tips: mix(42, 88, age),
      depth: 0.55,
      raggedness: 0.35,
      clumping: 0.25,
      forks: [0.24, 0.85],
      rise: [0.45, 1.1],
      directness: 0.5,
      arch: 0.35,
      gnarl: 0.2,
      sprigs: {
        perTip: 8,
        size: mix(0.85, 1.45, age),
        along: mix(0.9, 1.5, age),
        spread: [1.3, 0.8],
        droop: mix(0.4, 0.9, age),
        hanging: mix(0.35, 0.75, age),
        roll: 0.9,
        twigs: 2,
      },
    },
  }),
  bark: {
    plates: [2, 22],
    furrow: 0.12,
    relief: 0.16,
    color: [226, 222, 210],
    furrowColor: [150, 138, 122],
    marks: [
      { count: [3, 16], cover: 0.3, color: [196, 182, 162], opacity: 0.5 },
      { count: [7, 150], cover: 0.14, color: [96, 88, 80], opacity: 0.75 },
      { count: [4, 46], cover: 0.13, color: [52, 48, 45], opacity: 0.9 },
      { count: [5, 9], cover: 0.07, color: [46, 42, 40], opacity: 0.9 },
    ],
  },
  // The foot is dark and rough, and young wood is still brown.
  barkTone(rise, radius) {
    const white = saturate((radius - 0.012) / 0.04) * saturate(0.1 + rise * 14)
    return [mix(0.16, 1.15, white), mix(0.12, 1.15, white), mix(0.1, 1.15, white)]
  },
  twigColor: [76, 66, 50],
  paintLeaves: (bitmap) =>
    paintSprig(bitmap, {
      forkGaps: [50, 130],
      forkLengths: [520, 110],
      forkAngle: 0.8,
      curl: 0.26,
      twigWidth: 1.8,
      twigColor: [74, 56, 46],
      leaf: {
        length: 38,
        halfWidth: 15,
        outline: toothedLeaf,
        shade: veined(4, 0.1),
        gap: 11,
        angle: [0.4, 1.3],
        within: 380,
        colors: [
          [96, 124, 60],
          [136, 156, 76],
        ],
      },
    }),
  translucency: 0.55,
}

export default function createBirch() {
  return runInSlices(growTree('birch', BIRCH))
}
