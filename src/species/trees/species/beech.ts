import { mix } from '../../../core/scalar'
import { ellipticLeaf, veined } from '../../toolkit/leafForms'
import { paintSprig } from '../texture/sprig'
import { growTree } from '../growTree'
import { runInSlices } from '../../runInSlices'
import type { TreeRecipe } from '../TreeRecipe'

/** A smooth grey column whose limbs sweep up into a tall dome of level sprays. */
const BEECH: TreeRecipe = {
  form: (age) => ({
    trunk: { top: 0.86, lean: 0.5, winding: mix(0.08, 0.2, age), flare: 1, roots: 1 },
    crown: {
      base: mix(0.18, 0.24, age),
      profile: [0.72, 0.95, 1, 0.99, 0.93, 0.8, 0.58, 0.05],
      tips: mix(50, 120, age),
      depth: 0.45,
      raggedness: 0.2,
      clumping: 0.25,
      forks: [mix(0.14, 0.2, age), mix(0.8, 0.5, age)],
      rise: [0.25, 1.2],
      directness: 0.25,
      arch: 0.2,
      gnarl: 0.2,
      sprigs: {
        perTip: 10,
        size: mix(1.1, 2.15, age),
        along: mix(1.2, 2.4, age),
        spread: [1.7, 0.55],
        droop: 0.25,
        hanging: 0,
        roll: 0.55,
        twigs: 2,
      },
    },
  }),
  bark: {
    plates: [3, 30],
    furrow: 0.3,
    relief: 0.1,
    color: [134, 131, 122],
    furrowColor: [84, 82, 74],
    marks: [
      { count: [7, 3], cover: 0.4, color: [104, 110, 90], opacity: 0.4 },
      { count: [9, 26], cover: 0.18, color: [170, 172, 160], opacity: 0.45 },
      { count: [9, 90], cover: 0.06, color: [72, 68, 60], opacity: 0.5 },
    ],
  },
  moss: 1,
  twigColor: [82, 78, 60],
  paintLeaves: (bitmap) =>
    paintSprig(bitmap, {
      forkGaps: [62, 56],
      forkLengths: [370, 84],
      forkAngle: 0.8,
      curl: 0.12,
      twigWidth: 2.8,
      twigColor: [80, 66, 54],
      leaf: {
        length: 44,
        halfWidth: 14,
        outline: ellipticLeaf,
        shade: veined(6, 0.12),
        gap: 10,
        angle: [0.6, 1.1],
        within: 170,
        colors: [
          [80, 110, 52],
          [120, 144, 66],
        ],
      },
    }),
  translucency: 0.55,
}

export default function createBeech() {
  return runInSlices(growTree('beech', BEECH))
}
