import { mix } from '../../../core/scalar'
import { paintSprig } from '../texture/sprig'
import { growTree } from '../growTree'
import { runInSlices } from '../../runInSlices'
import type { TreeRecipe } from '../TreeRecipe'

/** A leaf that is divided like a feather. */
const featheredLeaf = (along: number) => Math.sin(Math.PI * along ** 0.8) ** 0.5 * (0.6 + 0.4 * Math.sin(44 * along))

/** A trunk that forks low into bare, slanting limbs, under a flat umbrella of fine leaves. */
const ACACIA: TreeRecipe = {
  form: (age) => ({
    trunk: { top: 0.86, lean: mix(0.5, 1.3, age), winding: mix(0.1, 0.28, age), flare: 0.5, roots: 0.7 },
    crown: {
      base: mix(0.68, 0.74, age),
      profile: [0.95, 1, 0.8, 0.5, 0.03],
      tips: mix(45, 105, age),
      depth: 0.3,
      raggedness: 0.35,
      clumping: 0.22,
      forks: [0.17, 0.3],
      rise: [0.7, 1],
      directness: 0.3,
      arch: 0.1,
      gnarl: 0.35,
      sprigs: {
        perTip: 8,
        size: mix(0.75, 1.35, age),
        along: mix(0.4, 0.8, age),
        spread: [2.4, 0.25],
        droop: -0.06,
        hanging: 0,
        roll: 0.4,
        twigs: 2,
      },
    },
  }),
  bark: {
    plates: [14, 3],
    furrow: 0.55,
    relief: 0.8,
    color: [126, 108, 88],
    furrowColor: [50, 40, 32],
    marks: [{ count: [5, 6], cover: 0.3, color: [150, 134, 104], opacity: 0.35 }],
  },
  twigColor: [108, 94, 78],
  paintLeaves: (bitmap) =>
    paintSprig(bitmap, {
      forkGaps: [58, 44],
      forkLengths: [360, 90],
      forkAngle: 0.85,
      curl: 0.08,
      twigWidth: 3,
      twigColor: [96, 82, 64],
      leaf: {
        length: 32,
        halfWidth: 8,
        outline: featheredLeaf,
        gap: 4.2,
        angle: [0.5, 1.5],
        within: 130,
        colors: [
          [90, 110, 60],
          [126, 142, 76],
        ],
      },
    }),
  translucency: 0.35,
}

export default function createAcacia() {
  return runInSlices(growTree('acacia', ACACIA))
}
