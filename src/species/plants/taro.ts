import { Vector3 } from 'three'
import { mix } from '../../core/scalar'
import type { PlantModel } from '../PlantModel'
import { assembleSpecies, type Between } from '../toolkit/assembleSpecies'
import { buildCard, strip } from '../toolkit/card'
import { roundPetal, veined } from '../toolkit/leafForms'
import { createBitmap, paint, type Rgb } from '../toolkit/paint'
import { followArch, GOLDEN_ANGLE, heading, times, type Sheet } from '../toolkit/sheets'
import { buildStem, type Stem } from '../toolkit/stem'
import type { Bitmap } from '../toolkit/textures'

const LEAVES = 9
const HEIGHT = 1.25
const GREEN: Rgb = [80, 114, 50]
/** The stalk joins the leaf here, on its pale midrib. */
const STALK_UV = [0.5, 0.33] as const

const LEVELS: { shape: ReturnType<typeof strip>; rings: Stem['rings']; sides: number }[] = [
  {
    shape: strip(
      [
        [-1, 0.6],
        [-0.55, 0.8],
        [0, 0.8],
        [0.5, 0.55],
        [1, 0.1],
      ],
      true,
    ),
    rings: [
      [0, 0.018],
      [0.4, 0.013],
      [0.75, 0.01],
      [1, 0.007],
    ],
    sides: 3,
  },
  {
    shape: strip(
      [
        [-1, 0.75],
        [0, 0.8],
        [1, 0.15],
      ],
      true,
    ),
    rings: [
      [0, 0.02],
      [0.6, 0.014],
      [1, 0],
    ],
    sides: 2,
  },
  {
    shape: strip([
      [-1, 0.75],
      [0, 0.8],
      [1, 0],
    ]),
    rings: [
      [0, 0.025],
      [1, 0],
    ],
    sides: 2,
  },
]

/** Paints a heart: two round lobes behind the stalk, and a pointed blade before it. */
function paintLeaf(): Bitmap {
  const bitmap = createBitmap(256, 256)
  const leaf = { x: 128, color: GREEN, tipColor: [94, 128, 52] } as const
  for (const angle of [-2.55, 2.55])
    paint(bitmap, { ...leaf, y: 112, angle, length: 116, halfWidth: 44, outline: roundPetal, shade: veined(3, 0.4) })
  const outline = (along: number) => Math.min(1, 4 * along + 0.1) * Math.cos((Math.PI / 2) * along ** 1.35) * 1.1
  paint(bitmap, { ...leaf, y: 44, angle: 0, length: 208, halfWidth: 90, outline, shade: veined(5, 0.45) })
  return bitmap
}

function growLeaf(between: Between, level: number, index: number): Sheet[] {
  const { shape, rings, sides } = LEVELS[level]
  // The youngest leaves stand tallest, in the middle.
  const age = index / (LEAVES - 1)
  const yaw = index * GOLDEN_ANGLE + between(-0.3, 0.3)
  const length = mix(1.15, 0.7, age) * between(0.88, 1.05)
  const arch = { root: heading(yaw, 2).multiplyScalar(0.04), yaw, tilt: mix(0.08, 0.55, age), droop: 0.5, length }
  const tip = followArch(arch, 1).position
  const bendAt = ({ y }: Vector3) => (y / HEIGHT) ** 2
  const radius = between(0.26, 0.38)
  const up = heading(yaw + between(-0.4, 0.4), between(1.9, 2.5))
  const light = mix(1.15, 0.85, age)
  const warmth = between(0.85, 1.3)
  return [
    buildCard({
      center: tip.clone().addScaledVector(up, 0.34 * radius),
      up,
      face: new Vector3(between(-0.3, 0.3), 1, between(-0.3, 0.3)),
      radius,
      cell: [0.5, 0.5, 0.5, 0.5],
      shape,
      relief: (x, y) => 0.25 * Math.abs(x) - 0.2 * (y + 0.34) ** 2 + 0.03,
      finish: (_, normal) => ({
        normal: normal.setY(normal.y + 0.5),
        color: [light * warmth, light, light],
        bend: bendAt(tip),
      }),
    }),
    buildStem({
      arch,
      rings,
      sides,
      uv: STALK_UV,
      finish: (at) => ({ color: [0.5 + at.y / 2, 0.5 + at.y / 2, 0.5], bend: bendAt(at) }),
    }),
  ]
}

export default function createTaro(): Promise<PlantModel> {
  return assembleSpecies('taro', {
    variants: 2,
    translucency: 0.5,
    paint: paintLeaf,
    grow: (between, level) => times(LEAVES, (index) => growLeaf(between, level, index)).flat(),
  })
}
