import { mix } from '../../../core/scalar'
import { createBetween } from '../../toolkit/assembleSpecies'
import { paint, scaleColor, stalk } from '../../toolkit/paint'
import type { Bitmap } from '../../toolkit/textures'
import { growTree } from '../growTree'
import { runInSlices, type Steps } from '../../runInSlices'
import type { TreeRecipe } from '../TreeRecipe'

const LEAFLETS = 46

/** Paints a frond from the bottom of the bitmap to its top. Its ribbon stretches the picture lengthwise. */
function* paintFrond(bitmap: Bitmap): Steps {
  const between = createBetween(1)
  const size = bitmap.width
  for (let index = 0; index < 2 * LEAFLETS; index++) {
    const along = (index >> 1) / LEAFLETS
    const angle = (index % 2 ? 1 : -1) * (mix(1.42, 1.05, along ** 3) + between(-0.035, 0.035))
    const length = 0.48 * size * Math.sin(Math.PI * mix(0.2, 0.93, along)) ** 0.7 * between(0.88, 1)
    const light = between(0.85, 1.12)
    yield paint(bitmap, {
      x: size / 2,
      y: size * mix(0.14, 0.94, along),
      angle,
      length,
      halfWidth: 4.4,
      outline: (at) => Math.min(0.6 + 2 * at, 1, 2.2 * (1 - at)),
      color: scaleColor([68, 96, 48], light),
      tipColor: scaleColor([108, 126, 60], light),
      shade: (_, across) => (across > 0 ? 1.1 : 0.88),
    })
  }
  paint(bitmap, {
    x: size / 2,
    y: 0,
    angle: 0,
    length: 0.95 * size,
    halfWidth: 13,
    outline: (at) => stalk(at) ** 2.5,
    color: [118, 122, 62],
    tipColor: [132, 150, 70],
  })
}

/** A coconut palm: a curved, ringed stem with one rosette of arching fronds. */
const PALM: TreeRecipe = {
  form(age, [height]) {
    const reach = mix(3, 4, age) / height
    const top = 1 - 0.8 * reach
    return {
      trunk: { top, lean: mix(0.4, 1.8, age), winding: 0.04, flare: 0.8, roots: 0 },
      crown: {
        base: top - mix(0.4, 0.7, age) * reach,
        profile: [0.55, 0.88, 1, 0.97, 0.8, 0.3],
        tips: mix(24, 32, age),
        depth: 0.05,
        raggedness: 0.05,
        clumping: 0,
        forks: [0.96 * top, 1],
        rise: [0, 0],
        directness: 1000,
        arch: 0.33,
        gnarl: 0,
      },
    }
  },
  bark: {
    plates: [1, 20],
    furrow: 0.22,
    relief: 0.6,
    color: [152, 140, 122],
    furrowColor: [74, 62, 50],
    marks: [{ count: [40, 9], cover: 0.14, color: [92, 80, 66], opacity: 0.5 }],
  },
  twigColor: [110, 92, 66],
  paintLeaves: paintFrond,
  translucency: 0.45,
}

export default function createPalm() {
  return runInSlices(growTree('palm', PALM))
}
