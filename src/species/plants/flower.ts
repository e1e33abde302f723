import { Vector3 } from 'three'
import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { paintEye, paintWhorl, type Whorl } from '../toolkit/blossom'
import { buildCard, fan, strip } from '../toolkit/card'
import type { Bitmap } from '../toolkit/textures'
import { roundPetal, veined } from '../toolkit/leafForms'
import { createBitmap, paint, type Rgb } from '../toolkit/paint'
import { followArch, GOLDEN_ANGLE, heading, times, type Sheet } from '../toolkit/sheets'
import { buildStem, type Stem } from '../toolkit/stem'

interface Kind {
  heads: number
  /** In metres. Heads are larger than life, so that they can still be seen from 10 m away. */
  headRadius: number
  /** The head's depth, in radii. */
  cup: number
  whorls: Whorl[]
  eye: [radius: number, inner: Rgb, outer: Rgb]
}

const crinkled = (along: number, across: number) =>
  1 + 0.05 * along * Math.sin(across * 13 + along * 3) - 0.12 * across ** 4
const poppyPetal = {
  outline: roundPetal,
  color: [176, 16, 14],
  tipColor: [244, 58, 30],
  shade: (along: number, across: number) => crinkled(along, across) * Math.min(1, 0.1 + (along * 2.6) ** 5),
} as const
const daisyPetal = { outline: roundPetal, shade: crinkled, color: [212, 218, 196], tipColor: [255, 255, 252] } as const
const trumpet = (along: number) => Math.min(0.2 + along * along * 1.4, (1 - along) * 5)

const DAISY: Kind = {
  heads: 4,
  headRadius: 0.052,
  cup: 0.15,
  whorls: [
    { ...daisyPetal, petals: 11, length: 58, halfWidth: 7 },
    { ...daisyPetal, petals: 11, length: 56, halfWidth: 7 },
  ],
  eye: [15, [226, 196, 40], [255, 200, 24]],
}
const POPPY: Kind = {
  heads: 3,
  headRadius: 0.058,
  cup: 0.8,
  whorls: [
    { ...poppyPetal, petals: 3, length: 53, halfWidth: 37 },
    { ...poppyPetal, petals: 4, length: 49, halfWidth: 31 },
  ],
  eye: [9, [150, 170, 100], [40, 30, 44]],
}
const CORNFLOWER: Kind = {
  heads: 4,
  headRadius: 0.044,
  cup: 0.4,
  whorls: [
    { petals: 9, length: 58, halfWidth: 11, outline: trumpet, color: [40, 44, 170], tipColor: [70, 116, 240] },
    { petals: 18, length: 54, halfWidth: 3.5, color: [44, 50, 180], tipColor: [104, 150, 255] },
    { petals: 16, length: 28, halfWidth: 3.5, color: [60, 20, 110], tipColor: [140, 84, 214] },
  ],
  eye: [6, [50, 20, 84], [84, 36, 136]],
}
const BUTTERCUP: Kind = {
  heads: 5,
  headRadius: 0.033,
  cup: 0.6,
  whorls: [
    {
      petals: 5,
      length: 57,
      halfWidth: 24,
      outline: roundPetal,
      shade: crinkled,
      color: [232, 164, 6],
      tipColor: [255, 226, 28],
    },
  ],
  eye: [13, [150, 176, 44], [255, 196, 16]],
}
const KINDS = [DAISY, POPPY, CORNFLOWER, BUTTERCUP]

// Heads fill the lower row of the atlas. Each has the leaf above it, so that tiny mips mix it only with green.
const STEM_UV = [0.125, 0.75] as const
const HEAD_SHAPES = [fan([5, 10]), fan([5], 1.05), fan([3], 1.25)]
const LEAF_SHAPES = [
  strip([
    [-1, 0],
    [-0.3, 0.3],
    [0.5, 0.3],
    [1, 0],
  ]),
  strip([
    [-1, 0],
    [0.2, 0.4],
    [1, 0],
  ]),
  strip([
    [-0.9, 0],
    [0.9, 0.45],
  ]),
]
/** Coarse stems are flat and pointed, so they are made wider to cover the same area. */
const STEM_RINGS: Stem['rings'][] = [
  [
    [0, 0.003],
    [0.45, 0.003],
    [0.75, 0.0027],
    [1, 0.0024],
  ],
  [
    [0, 0],
    [0.5, 0.0055],
    [1, 0.004],
  ],
  [
    [0, 0],
    [1, 0.0072],
  ],
]

function paintAtlas(): Bitmap {
  const bitmap = createBitmap(512, 256)
  const between = createBetween(2)
  KINDS.forEach(({ whorls, eye }, index) => {
    const x = 64 + 128 * index
    for (const whorl of whorls) paintWhorl(bitmap, [x, 64], whorl, between)
    paintEye(bitmap, [x, 64], ...eye)
    const teeth = [7, 5, 0, 3][index]
    paint(bitmap, {
      x,
      y: 130,
      angle: 0,
      length: 124,
      halfWidth: teeth ? 17 : 8,
      outline: (along) =>
        Math.sin(Math.PI * along ** 1.2) * (1 - 0.55 * (1 - ((along * teeth) % 1)) * Math.sign(teeth)),
      color: [80, 116, 44],
      tipColor: [124, 158, 68],
      shade: veined(teeth, 0.15),
    })
  })
  return bitmap
}

function growFlower(between: Between, level: number, index: number, variant: number): Sheet[] {
  const { heads, headRadius, cup } = KINDS[variant]
  const yaw = index * GOLDEN_ANGLE + between(-0.4, 0.4)
  const arch = {
    root: heading(yaw, 2).multiplyScalar(0.025),
    yaw,
    tilt: 0.04 + (0.2 * index) / heads,
    droop: between(0.1, 0.4),
    length: 0.68 - headRadius * cup - (0.13 * index) / heads + between(-0.025, 0.015),
    sweep: between(-1, 1),
  }
  const bendAt = ({ y }: Vector3) => (y / 0.68) ** 2
  const finishGreen = (position: Vector3) => {
    const light = 0.3 + 1.3 * position.y
    return { color: [light, light, light] as const, bend: bendAt(position) }
  }

  const tip = followArch(arch, 1).position
  const face = heading(yaw + between(-1, 1), between(0.35, 0.95))
  const head = buildCard({
    center: tip.clone().addScaledVector(face, 0.003),
    up: heading(between(0, 7), Math.PI / 2).cross(face),
    face,
    radius: headRadius * between(0.8, 1.1),
    cell: [0.125 + 0.25 * variant, 0.25, 0.125, 0.25],
    shape: HEAD_SHAPES[level],
    relief: (x, y) => cup * Math.min(1, x * x + y * y),
    // The whole head has one bend weight, since the wind would shear it otherwise.
    finish: (_, normal) => ({ normal: normal.setY(normal.y + 1.2), color: [1, 1, 1], bend: bendAt(tip) }),
  })

  const leaves = times(2, (leaf) => {
    const up = heading(yaw + leaf * 2.6 + between(-1, 1), between(0.5, 0.9))
    const radius = between(0.06, 0.08) - 0.012 * leaf
    return buildCard({
      shape: LEAF_SHAPES[level],
      center: followArch(arch, between(0.2, 0.4) + 0.28 * leaf).position.addScaledVector(up, radius * 0.95),
      up,
      face: new Vector3(0, 1, 0),
      radius,
      cell: [0.125 + 0.25 * variant, 0.75, 0.125, 0.25],
      relief: (_, y) => -0.15 * (y + 1) ** 2,
      finish: (position, normal) => ({ normal: normal.setY(normal.y + 1.5), ...finishGreen(position) }),
    })
  })

  return [
    head,
    buildStem({ arch, rings: STEM_RINGS[level], sides: level === 0 ? 3 : 2, uv: STEM_UV, finish: finishGreen }),
    ...leaves,
  ]
}

export default function createFlower(): Promise<PlantModel> {
  return assembleSpecies('flower', {
    variants: KINDS.length,
    translucency: 0.5,
    paint: paintAtlas,
    grow: (between, level, variant) =>
      times(KINDS[variant].heads, (index) => growFlower(between, level, index, variant)).flat(),
  })
}
