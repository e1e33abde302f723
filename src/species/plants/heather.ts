import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { roundPetal } from '../toolkit/leafForms'
import { createBitmap, paint, scaleColor, stalk, type Rgb } from '../toolkit/paint'
import { GOLDEN_ANGLE, heading, times, type Sheet } from '../toolkit/sheets'
import type { Bitmap } from '../toolkit/textures'
import { buildUpright } from '../toolkit/upright'

const HEIGHT = 0.44
const RADIUS = 0.42
const SHOOTS = 17
const CELL = 256

interface Kind {
  /** The colour of the leaves low on a shoot, and at its top. */
  colors: [Rgb, Rgb]
  /** Texels. */
  leafLength: number
}

/** The variants are flowering heather, green bilberry, and dwarf birch in its autumn colour. */
const KINDS: Kind[] = [
  {
    colors: [
      [82, 96, 58],
      [146, 114, 130],
    ],
    leafLength: 9,
  },
  {
    colors: [
      [72, 98, 52],
      [104, 132, 62],
    ],
    leafLength: 14,
  },
  {
    colors: [
      [104, 96, 54],
      [136, 98, 66],
    ],
    leafLength: 12,
  },
]

/** Fewer cards are wider and reach a little further, so that they fill the same cushion. */
const LEVELS = [
  { cards: 42, halfWidth: 0.15, reach: 1 },
  { cards: 20, halfWidth: 0.28, reach: 1.05 },
  { cards: 8, halfWidth: 0.46, reach: 1.1 },
]

/** Paints a fan of wiry shoots, each thick with tiny leaves. */
function paintShoots(bitmap: Bitmap, middle: number, { colors, leafLength }: Kind, between: Between): void {
  for (let shoot = 0; shoot < SHOOTS; shoot++) {
    const side = 2 * ((shoot * 0.618) % 1) - 1
    const angle = 0.3 * side + between(-0.07, 0.07)
    const length = between(140, 238) * (1 - 0.25 * side * side)
    const x = middle + 48 * side
    const light = between(0.8, 1.12)
    paint(bitmap, { x, y: 0, angle, length, halfWidth: 1.6, outline: stalk, color: [84, 66, 50] })
    for (let along = 0.12; along < 1; along += (0.2 * leafLength) / length) {
      paint(bitmap, {
        x: x + Math.sin(angle) * length * along,
        y: Math.cos(angle) * length * along,
        angle: angle + between(-1.4, 1.4),
        length: leafLength * between(0.8, 1.2) * (1.3 - 0.6 * along),
        halfWidth: 0.28 * leafLength,
        outline: roundPetal,
        color: scaleColor(colors[along > between(0.4, 0.95) ? 1 : 0], light * between(0.85, 1.15)),
      })
    }
  }
}

function paintAtlas(): Bitmap {
  const bitmap = createBitmap(4 * CELL, CELL)
  const between = createBetween(9)
  KINDS.forEach((kind, variant) => paintShoots(bitmap, CELL * (variant + 0.5), kind, between))
  return bitmap
}

function growCushion(between: Between, level: number, variant: number): Sheet[] {
  const { cards, halfWidth, reach } = LEVELS[level]
  return times(cards, (index) => {
    const out = Math.sqrt((index + 0.3) / cards)
    const yaw = index * GOLDEN_ANGLE
    return buildUpright({
      foot: heading(yaw, Math.PI / 2)
        .multiplyScalar(out * (reach * RADIUS - 0.6 * halfWidth))
        .setY(-0.02),
      span: heading(yaw + between(-0.5, 0.5), 0.25 + 0.7 * out).multiplyScalar(
        reach * HEIGHT * between(0.9, 1.1) * (1 - 0.2 * out),
      ),
      turn: yaw + Math.PI / 2 + between(-0.6, 0.6),
      halfWidth,
      cell: [(variant + 0.5) / 4, 0.01, 0.12, 0.98],
      rows: [
        [0, 0.5],
        [1, 1],
      ],
      warmth: between(0.88, 1.12),
      light: [0.5, between(1, 1.25)],
      plantHeight: HEIGHT,
    })
  })
}

export default function createHeather(): Promise<PlantModel> {
  return assembleSpecies('heather', {
    variants: KINDS.length,
    translucency: 0.3,
    paint: paintAtlas,
    grow: growCushion,
  })
}
