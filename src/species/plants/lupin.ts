import { Vector3 } from 'three'
import { mix } from '../../core/scalar'
import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { paintWhorl } from '../toolkit/blossom'
import { buildCard, fan, square } from '../toolkit/card'
import { roundPetal } from '../toolkit/leafForms'
import { createBitmap, paint, scaleColor, stalk, type Rgb } from '../toolkit/paint'
import { GOLDEN_ANGLE, heading, times, type Sheet } from '../toolkit/sheets'
import type { Bitmap } from '../toolkit/textures'
import { buildUpright } from '../toolkit/upright'

const HEIGHT = 1
const SPIKES = 4
const LEAVES = 14
const WHORLS = 19
const GREEN: Rgb = [92, 126, 56]
/** For each variant: the colour of a floret's base, and of its tip. */
const PETALS: [Rgb, Rgb][] = [
  [
    [84, 74, 146],
    [142, 134, 204],
  ],
  [
    [150, 88, 134],
    [208, 156, 188],
  ],
]
const TAPERED = [
  [0, 0.2],
  [0.5, 1],
  [0.75, 1],
  [1, 0.4],
] as const
const PLAIN = [
  [0, 1],
  [1, 1],
] as const
const LEVELS = [
  { cards: 3, rows: TAPERED, leaves: LEAVES, leafShape: fan([6], 1.1), leafScale: 1 },
  { cards: 2, rows: PLAIN, leaves: 8, leafShape: square(), leafScale: 1.25 },
  { cards: 2, rows: PLAIN, leaves: 3, leafShape: square(), leafScale: 1.8 },
]

/** The florets open from the bottom up, so the spike narrows to a tip of pale buds. */
function paintSpike(bitmap: Bitmap, x: number, [color, tipColor]: [Rgb, Rgb], between: Between): void {
  paint(bitmap, { x, y: 0, angle: 0, length: 490, halfWidth: 3.5, outline: stalk, color: GREEN })
  for (let whorl = WHORLS - 1; whorl >= 0; whorl--) {
    const rise = whorl / (WHORLS - 1)
    const bud = rise ** 4
    const paled = (rgb: Rgb): Rgb => [mix(rgb[0], 170, bud), mix(rgb[1], 184, bud), mix(rgb[2], 150, bud)]
    for (const side of [-1, 1, -0.5, 0.5, 0]) {
      const length = mix(30, 10, rise ** 1.6) * between(0.85, 1) * (0.6 + 0.4 * Math.abs(side))
      const light = between(0.82, 1.1)
      paint(bitmap, {
        x: x + between(-2, 2),
        y: 262 + 232 * rise * (1.3 - 0.3 * rise) + between(-3, 3),
        angle: side * mix(1.6, 0.8, rise),
        length,
        halfWidth: mix(6.5, 3, rise),
        outline: roundPetal,
        color: scaleColor(paled(color), light),
        tipColor: scaleColor(paled(tipColor), light),
      })
    }
  }
}

function paintAtlas(): Bitmap {
  const bitmap = createBitmap(512, 512)
  const between = createBetween(6)
  PETALS.forEach((petals, variant) => paintSpike(bitmap, 64 + 128 * variant, petals, between))
  const leaflets = { petals: 11, length: 118, halfWidth: 13, outline: roundPetal }
  paintWhorl(bitmap, [384, 128], { ...leaflets, color: [120, 150, 84], tipColor: GREEN }, between)
  return bitmap
}

function growLupin(between: Between, level: number, variant: number): Sheet[] {
  const { cards, rows, leaves, leafShape, leafScale } = LEVELS[level]
  const spikes = times(SPIKES, (index) => {
    const yaw = index * GOLDEN_ANGLE + between(-0.4, 0.4)
    const length = HEIGHT * (1 - 0.09 * index) * between(0.94, 1)
    const spike = {
      foot: heading(yaw, 1.7).multiplyScalar(0.07),
      span: heading(yaw, 0.05 + 0.06 * index).multiplyScalar(length),
      halfWidth: 0.066 * length,
      cell: [0.125 + 0.25 * variant, 0, 0.066, 1],
      rows,
      warmth: between(0.8, 1.25),
      light: [0.6, 1.1],
      plantHeight: HEIGHT,
    } as const
    return times(cards, (card) => buildUpright({ ...spike, turn: yaw + (Math.PI * card) / cards }))
  })
  const foliage = times(leaves, (index) => {
    const yaw = index * GOLDEN_ANGLE
    const center = heading(yaw, between(0.2, 0.85)).multiplyScalar(between(0.3, 0.52))
    const light = 0.45 + 1.2 * center.y
    return buildCard({
      center,
      up: heading(yaw + 1, Math.PI / 2),
      face: heading(yaw, between(0.3, 0.9)),
      radius: between(0.09, 0.12) * leafScale,
      cell: [0.75, 0.25, 0.25, 0.25],
      shape: leafShape,
      relief: (x, y) => 0.2 * Math.min(1, x * x + y * y),
      finish: (_, normal) => ({
        normal: normal.add(new Vector3(0, 1, 0)),
        color: [light, light, light],
        bend: (center.y / HEIGHT) ** 3,
      }),
    })
  })
  return [...spikes.flat(), ...foliage]
}

export default function createLupin(): Promise<PlantModel> {
  return assembleSpecies('lupin', {
    variants: PETALS.length,
    translucency: 0.45,
    paint: paintAtlas,
    grow: growLupin,
  })
}
