import { growShrub } from '../growShrub'
import { paintSprig } from '../texture/sprig'
import type { TreeRecipe } from '../TreeRecipe'

/** Crooked grey stems that spread into a flat top of small, dusty leaves. */
const THORN: TreeRecipe = {
  form: (age) => ({
    trunk: { top: 0.7, lean: 0, winding: 0, flare: 0, roots: 0 },
    crown: {
      base: 0.25 + 0.2 * age,
      profile: [0.6, 0.9, 1, 0.75, 0.1],
      tips: 38,
      depth: 0.5,
      raggedness: 0.5,
      clumping: 0.25,
      forks: [0.02, 0.14],
      rise: [0.5, 1.1],
      directness: 0.35,
      arch: 0.05,
      gnarl: 0.55,
      sprigs: {
        perTip: 6,
        size: 0.46,
        along: 0.3,
        spread: [2.2, 0.6],
        droop: 0,
        hanging: 0,
        roll: 0.6,
        twigs: 1,
        twigSize: 1,
      },
    },
  }),
  bark: { plates: [8, 4], furrow: 0.4, relief: 0.5, color: [138, 124, 106], furrowColor: [76, 64, 52], marks: [] },
  twigColor: [128, 122, 100],
  paintLeaves: (bitmap) =>
    paintSprig(bitmap, {
      forkGaps: [66, 44],
      forkLengths: [340, 80],
      forkAngle: 1,
      curl: 0.04,
      twigWidth: 4,
      twigColor: [120, 112, 90],
      leaf: {
        length: 30,
        halfWidth: 9,
        gap: 7,
        angle: [0.5, 1.6],
        within: 120,
        colors: [
          [92, 108, 66],
          [128, 138, 84],
        ],
      },
    }),
  translucency: 0.3,
}

export default function createThorn() {
  return growShrub('thorn', THORN, [
    [1.25, 1, 0.03],
    [1.55, 1.2, 0.04],
  ])
}
