import { mix } from '../../../core/scalar'
import { paintSprig } from '../texture/sprig'
import { growTree } from '../growTree'
import { runInSlices } from '../../runInSlices'
import type { TreeRecipe } from '../TreeRecipe'

/** A narrow spire. Its branches sag from the trunk and turn up at their ends, and their twigs hang like curtains. */
const SPRUCE: TreeRecipe = {
  form: (age) => ({
    trunk: { top: 0.97, lean: 0.15, winding: 0.03, flare: 0.9, roots: 0.9 },
    crown: {
      base: mix(0.06, 0.14, age),
      profile: [0.92, 1, 0.87, 0.73, 0.6, 0.46, 0.32, 0.18, 0.04],
      tips: mix(100, 175, age),
      depth: 0.3,
      raggedness: 0.14,
      clumping: 0,
      forks: [mix(0.08, 0.18, age), 1],
      rise: [mix(-0.15, -0.48, age), 0.3],
      directness: 9,
      arch: -0.13,
      gnarl: 0.06,
      sprigs: {
        perTip: 7,
        size: mix(1.1, 1.8, age),
        along: 3.4,
        spread: [0.9, 0.2],
        droop: 0.14,
        hanging: mix(0.2, 0.42, age),
        roll: 0.4,
        twigs: 0,
      },
    },
    deadBranches: { count: 18 * age, heights: [0.07, 0.2], length: 2 },
  }),
  bark: {
    plates: [17, 20],
    furrow: 0.45,
    relief: 0.42,
    color: [132, 116, 102],
    furrowColor: [66, 55, 48],
    marks: [{ count: [6, 9], cover: 0.3, color: [134, 136, 122], opacity: 0.4 }],
  },
  moss: 1,
  twigColor: [104, 96, 84],
  paintLeaves: (bitmap) =>
    paintSprig(bitmap, {
      forkGaps: [44, 21],
      forkLengths: [350, 56],
      forkAngle: 0.72,
      curl: 0.06,
      twigWidth: 3,
      twigColor: [72, 58, 40],
      leaf: {
        length: 15,
        halfWidth: 2,
        gap: 1.5,
        angle: [0.35, 0.95],
        within: 600,
        colors: [
          [60, 84, 52],
          [94, 118, 64],
        ],
      },
    }),
  translucency: 0.16,
}

export default function createSpruce() {
  return runInSlices(growTree('spruce', SPRUCE))
}
