import { ellipticLeaf, veined } from '../../toolkit/leafForms'
import { growShrub } from '../growShrub'
import { paintSprig } from '../texture/sprig'
import type { TreeRecipe } from '../TreeRecipe'

/** Several stems that fan out from the ground into a loose dome, as a hazel's do. */
const SHRUB: TreeRecipe = {
  form: () => ({
    trunk: { top: 0.75, lean: 0, winding: 0, flare: 0, roots: 0 },
    crown: {
      base: 0.14,
      profile: [0.8, 1, 0.95, 0.8, 0.55, 0.1],
      tips: 40,
      depth: 0.45,
      raggedness: 0.45,
      clumping: 0.2,
      forks: [0.02, 0.12],
      rise: [0.3, 1.3],
      directness: 0.5,
      arch: 0.15,
      gnarl: 0.3,
      sprigs: {
        perTip: 7,
        size: 0.42,
        along: 0.35,
        spread: [1.6, 1.1],
        droop: -0.1,
        hanging: 0,
        roll: 0.7,
        twigs: 1,
        twigSize: 0.75,
      },
    },
  }),
  bark: { plates: [4, 12], furrow: 0.3, relief: 0.2, color: [112, 96, 78], furrowColor: [70, 58, 46], marks: [] },
  twigColor: [84, 80, 58],
  paintLeaves: (bitmap) =>
    paintSprig(bitmap, {
      forkGaps: [95],
      forkLengths: [300],
      forkAngle: 0.8,
      curl: 0.12,
      twigWidth: 4,
      twigColor: [88, 72, 54],
      leaf: {
        length: 84,
        halfWidth: 25,
        outline: ellipticLeaf,
        shade: veined(5, 0.14),
        gap: 22,
        angle: [0.6, 1.2],
        within: 300,
        colors: [
          [94, 122, 60],
          [134, 158, 76],
        ],
      },
    }),
  translucency: 0.45,
}

export default function createShrub() {
  return growShrub('shrub', SHRUB, [
    [1.32, 0.78, 0.025],
    [1.27, 0.92, 0.03],
  ])
}
