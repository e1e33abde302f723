import { mix, saturate } from '../../../core/scalar'
import { paintSprig } from '../texture/sprig'
import { growTree } from '../growTree'
import { runInSlices } from '../../runInSlices'
import type { TreeRecipe } from '../TreeRecipe'

/** A cone when young. An old one has a long bare trunk, orange toward the top, under a few flat masses of needles. */
const PINE: TreeRecipe = {
  form: (age) => ({
    trunk: { top: 0.92, lean: mix(0.2, 1, age), winding: mix(0.05, 0.25, age), flare: 0.55, roots: 0.7 },
    crown: {
      base: mix(0.2, 0.56, Math.sqrt(age)),
      profile: [0.75, 1, mix(0.8, 0.98, age), mix(0.58, 0.85, age), mix(0.33, 0.62, age), 0.05],
      tips: mix(46, 96, age),
      depth: 0.5,
      raggedness: mix(0.2, 0.45, age),
      clumping: mix(0.1, 0.42, age),
      forks: [mix(0.15, 0.52, Math.sqrt(age)), 0.9],
      rise: [0, 0.7],
      directness: 0.4,
      arch: -0.1,
      gnarl: mix(0.15, 0.45, age),
      sprigs: {
        perTip: 10,
        size: mix(0.85, 1.35, age),
        along: mix(1, 1.4, age),
        spread: [1.8, 0.6],
        droop: -0.25,
        hanging: 0,
        roll: 0.75,
        twigs: 0,
      },
    },
    deadBranches: { count: 9 * age, heights: [0.25, 0.55], length: 2 },
  }),
  bark: {
    plates: [10, 9],
    furrow: 0.3,
    relief: 0.9,
    color: [134, 116, 102],
    furrowColor: [62, 52, 46],
    marks: [{ count: [14, 26], cover: 0.35, color: [140, 132, 124], opacity: 0.45 }],
  },
  barkTone(rise) {
    const orange = saturate((rise - 0.25) * 3.5)
    return [mix(0.9, 1.9, orange), mix(0.9, 1.35, orange), mix(0.9, 0.9, orange)]
  },
  moss: 0.5,
  twigColor: [102, 92, 82],
  paintLeaves: (bitmap) =>
    paintSprig(bitmap, {
      forkGaps: [58, 56],
      forkLengths: [340, 125],
      forkAngle: 0.75,
      curl: 0.15,
      twigWidth: 4,
      twigColor: [104, 76, 52],
      leaf: {
        length: 44,
        halfWidth: 1.9,
        gap: 1.1,
        angle: [0.2, 1.2],
        within: 80,
        colors: [
          [72, 96, 62],
          [108, 128, 74],
        ],
      },
    }),
  translucency: 0.2,
}

export default function createPine() {
  return runInSlices(growTree('pine', PINE))
}
