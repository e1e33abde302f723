import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { paintEye, paintWhorl } from '../toolkit/blossom'
import { bendInCrown, crownDirection, growBush, pointInCrown, type Crown } from '../toolkit/bush'
import { paintBushAtlas, type BushLeaf } from '../toolkit/bushAtlas'
import { buildCard, fan, strip, square } from '../toolkit/card'
import type { Bitmap } from '../toolkit/textures'
import { ellipticLeaf, roundPetal, veined } from '../toolkit/leafForms'
import { heading, times, type Sheet } from '../toolkit/sheets'

const BLOOMS = 24
const CROWN: Crown = { height: 1.17, radius: 0.5, boughs: 13, sprigsPerBough: 13, raggedness: 0.05 }
/** Pink and crimson. Each has a cell in the upper half of the atlas. */
const PETALS = [
  { color: [160, 20, 66], tipColor: [255, 122, 164] },
  { color: [96, 2, 16], tipColor: [226, 28, 54] },
] as const
const BLOOM_SHAPES = [
  fan([7], 0.95),
  square(0.66),
  strip([
    [-0.5, 0.85],
    [0.95, 0],
  ]),
]

const veins = veined(7, 0.3)
const LEAF: BushLeaf = {
  length: 96,
  halfWidth: 25,
  color: [44, 86, 44],
  tipColor: [60, 112, 56],
  // A painted streak of sheen keeps the leaves glossy under a light that gives no highlight.
  shade: (along, across) =>
    veins(along, across) + 0.75 * Math.max(0, 1 - ((across - 0.42) * 3.6) ** 2 - ((along - 0.5) * 3) ** 2) ** 2,
}

const petalShade = (along: number, across: number) => 0.88 + 0.2 * along * across * across

function paintAtlas(): Bitmap {
  const between = createBetween(3)
  const bitmap = paintBushAtlas(LEAF, between)
  PETALS.forEach((colors, variant) => {
    const center = [128 + 256 * variant, 384] as const
    // A collar of leaves joins the bloom to the bush where it stands on the outline.
    paintWhorl(
      bitmap,
      center,
      { ...LEAF, petals: 5, length: 118, outline: (along) => ellipticLeaf(along ** 2) },
      between,
    )
    for (const length of [74, 59, 44, 30]) {
      const petal = { ...colors, length, halfWidth: length * 0.44, outline: roundPetal, shade: petalShade }
      paintWhorl(bitmap, center, { ...petal, petals: length > 50 ? 7 : 5 }, between)
    }
    paintEye(bitmap, center, 10 + 3 * variant, [255, 236, 140], [250, 200, 70])
  })
  return bitmap
}

function growBloom(between: Between, level: number, index: number, variant: number): Sheet {
  const direction = crownDirection(index, BLOOMS, -0.4)
    .addScaledVector(heading(between(0, 7), between(0, 3)), 0.18)
    .normalize()
  const face = heading(between(0, 7), between(0, 1)).addScaledVector(direction, 2.5)
  return buildCard({
    center: pointInCrown(CROWN, direction, between(1.07, 1.12)),
    up: heading(between(0, 7), 1).cross(face),
    face,
    radius: between(0.095, 0.135),
    cell: [0.25 + 0.5 * variant, 0.75, 0.25, 0.25],
    shape: BLOOM_SHAPES[level],
    relief: (x, y) => -0.5 * (x * x + y * y),
    finish: (position) => ({
      normal: direction.clone().setY(direction.y + 0.9),
      color: [1, 1, 1],
      bend: bendInCrown(CROWN, position),
    }),
  })
}

export default function createCamellia(): Promise<PlantModel> {
  return assembleSpecies('camellia', {
    variants: 2,
    translucency: 0.2,
    paint: paintAtlas,
    material: { roughness: 0.6 },
    grow: (between, level, variant) => [
      ...times(BLOOMS, (index) => growBloom(between, level, index, variant)),
      ...growBush(CROWN, between, level),
    ],
  })
}
