import { mix } from '../../../core/scalar'
import { veined } from '../../toolkit/leafForms'
import { paintSprig } from '../texture/sprig'
import { growTree } from '../growTree'
import { runInSlices } from '../../runInSlices'
import type { TreeRecipe } from '../TreeRecipe'

/** Widest toward the tip, with four or five rounded lobes on each side. */
const lobedLeaf = (along: number) =>
  Math.sin(Math.PI * along ** 1.25) ** 0.7 * (0.55 + 0.45 * Math.abs(Math.sin(14.5 * along)))

/** A short, massive trunk under crooked limbs that spread as wide as the tree is high. */
const OAK: TreeRecipe = {
  form: (age) => ({
    trunk: { top: 0.8, lean: mix(0.3, 1, age), winding: mix(0.1, 0.4, age), flare: 0.9, roots: 0.9 },
    crown: {
      base: mix(0.27, 0.22, age),
      profile: [0.72, 0.97, 1, 0.92, 0.78, 0.55, 0.05],
      tips: mix(50, 118, age),
      depth: 0.6,
      raggedness: 0.3,
      clumping: mix(0.15, 0.26, age),
      forks: [mix(0.22, 0.17, age), mix(0.6, 0.3, age)],
      rise: [0.15, 1.05],
      directness: 0.22,
      arch: 0.08,
      gnarl: 0.5,
      sprigs: {
        perTip: 10,
        size: mix(1.05, 1.9, age),
        along: mix(1, 2, age),
        spread: [1.8, 1.1],
        droop: 0.1,
        hanging: 0,
        roll: 0.7,
        twigs: 2,
      },
    },
  }),
  bark: {
    plates: [13, 5],
    furrow: 0.42,
    relief: 1,
    color: [146, 134, 116],
    furrowColor: [78, 68, 57],
    marks: [{ count: [4, 7], cover: 0.25, color: [128, 136, 108], opacity: 0.35 }],
  },
  moss: 1,
  twigColor: [80, 76, 56],
  paintLeaves: (bitmap) =>
    paintSprig(bitmap, {
      forkGaps: [64, 62],
      forkLengths: [350, 84],
      forkAngle: 0.85,
      curl: 0.1,
      twigWidth: 3.4,
      twigColor: [78, 66, 50],
      leaf: {
        length: 58,
        halfWidth: 19,
        outline: lobedLeaf,
        shade: veined(4, 0.16),
        gap: 7,
        angle: [0.5, 1.4],
        within: 78,
        colors: [
          [76, 102, 52],
          [114, 134, 66],
        ],
      },
    }),
  translucency: 0.42,
}

export default function createOak() {
  return runInSlices(growTree('oak', OAK))
}
