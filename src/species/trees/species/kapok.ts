import { mix } from '../../../core/scalar'
import { runInSlices } from '../../runInSlices'
import { ellipticLeaf, veined } from '../../toolkit/leafForms'
import { growTree } from '../growTree'
import { paintSprig } from '../texture/sprig'
import type { TreeRecipe } from '../TreeRecipe'

/** A rainforest giant: a pale, bare column on buttress roots, under a wide crown of separate masses. */
const KAPOK: TreeRecipe = {
  form: (age) => ({
    trunk: { top: 0.86, lean: 0.6, winding: mix(0.12, 0.22, age), flare: mix(1, 2.6, age), roots: 1 },
    crown: {
      base: mix(0.35, 0.64, age),
      profile: [0.8, 1, 0.96, 0.8, 0.52, 0.05],
      tips: mix(55, 120, age),
      depth: 0.3,
      raggedness: 0.35,
      clumping: mix(0.2, 0.34, age),
      forks: [mix(0.3, 0.52, age), 0.7],
      rise: [0.3, 0.95],
      directness: 0.22,
      arch: 0.06,
      gnarl: 0.35,
      sprigs: {
        perTip: 11,
        size: mix(1.35, 2.7, age),
        along: mix(1, 2, age),
        spread: [2.2, 0.7],
        droop: 0.15,
        hanging: 0.05,
        roll: 0.55,
        twigs: 1,
        twigSize: 0.8,
      },
    },
  }),
  bark: {
    plates: [5, 6],
    furrow: 0.3,
    relief: 0.2,
    color: [150, 142, 122],
    furrowColor: [104, 98, 80],
    marks: [
      { count: [5, 2], cover: 0.4, color: [84, 104, 62], opacity: 0.6 },
      { count: [8, 14], cover: 0.2, color: [188, 188, 168], opacity: 0.5 },
    ],
  },
  moss: 1,
  twigColor: [96, 88, 68],
  paintLeaves: (bitmap) =>
    paintSprig(bitmap, {
      forkGaps: [66, 60],
      forkLengths: [350, 90],
      forkAngle: 0.85,
      curl: 0.1,
      twigWidth: 3,
      twigColor: [78, 72, 52],
      leaf: {
        length: 62,
        halfWidth: 13,
        outline: ellipticLeaf,
        shade: veined(7, 0.14),
        gap: 5,
        angle: [0.4, 1.9],
        within: 64,
        colors: [
          [70, 102, 50],
          [112, 140, 62],
        ],
      },
    }),
  translucency: 0.35,
}

export default function createKapok() {
  return runInSlices(growTree('kapok', KAPOK))
}
