import { mix } from '../../../core/scalar'
import { runInSlices, type Steps } from '../../runInSlices'
import { createBetween } from '../../toolkit/assembleSpecies'
import { paint, scaleColor, stalk } from '../../toolkit/paint'
import type { Bitmap } from '../../toolkit/textures'
import { growTree } from '../growTree'
import type { TreeRecipe } from '../TreeRecipe'

const STRIPS = 60

/** Paints a paddle as strips that run out from its midrib. The wind has torn some of them apart. */
function* paintPaddle(bitmap: Bitmap): Steps {
  const between = createBetween(4)
  const size = bitmap.width
  for (let index = 0; index < 2 * STRIPS; index++) {
    const along = (index >> 1) / (STRIPS - 1)
    const isTorn = between(0, 1) < 0.12
    const light = between(0.95, 1.05) * (index % 2 ? 1.06 : 0.94)
    yield paint(bitmap, {
      x: size / 2,
      y: size * mix(0.2, 0.96, along),
      angle: index % 2 ? 1.5 : -1.5,
      length: 0.42 * size * Math.sin(Math.PI * mix(0.02, 0.99, along)) ** 0.4,
      halfWidth: 4.4,
      outline: (at) => (isTorn ? Math.max(0, 1 - 2 * at) : 1),
      color: scaleColor([94, 128, 58], light),
      tipColor: scaleColor([78, 112, 52], light),
    })
  }
  const color = [146, 166, 84] as const
  paint(bitmap, {
    x: size / 2,
    y: 0,
    angle: 0,
    length: 0.96 * size,
    halfWidth: 20,
    outline: (at) => stalk(at) ** 2.5,
    color,
  })
}

/** A green stem under a few huge leaves, which rise steeply and arch over. */
const BANANA: TreeRecipe = {
  form: (age) => ({
    trunk: { top: mix(0.5, 0.56, age), lean: 0.1, winding: 0, flare: 0.4, roots: 0 },
    crown: {
      base: 0.46,
      profile: [0.85, 1, 0.95, 0.75, 0.35],
      tips: mix(9, 14, age),
      depth: 0.1,
      raggedness: 0.1,
      clumping: 0,
      forks: [0.42, 1],
      rise: [0.2, 0.9],
      directness: 1000,
      arch: 0.36,
      gnarl: 0,
    },
  }),
  bark: {
    plates: [5, 1],
    furrow: 0.3,
    relief: 0.2,
    color: [136, 146, 82],
    furrowColor: [96, 84, 50],
    marks: [{ count: [7, 2], cover: 0.35, color: [112, 86, 56], opacity: 0.7 }],
  },
  twigColor: [110, 92, 66],
  paintLeaves: paintPaddle,
  translucency: 0.6,
}

export default function createBanana() {
  return runInSlices(growTree('banana', BANANA))
}
