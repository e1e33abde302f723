import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { createBitmap, paint, scaleColor, stalk } from '../toolkit/paint'
import { GOLDEN_ANGLE, heading, times, type Sheet } from '../toolkit/sheets'
import type { Bitmap } from '../toolkit/textures'
import { buildUpright } from '../toolkit/upright'

const HEIGHT = 0.48
const HEADS = 3
const CARDS = [5, 4, 3]

/** Paints wiry stalks, each with a tuft of white hairs that the wind has combed to one side. */
function paintStalks(): Bitmap {
  const bitmap = createBitmap(256, 256)
  const between = createBetween(3)
  for (let blade = 0; blade < 12; blade++) {
    const lean = between(-0.5, 0.5)
    const color = scaleColor([132, 134, 72], between(0.75, 1.1))
    paint(bitmap, { x: 128 + 30 * lean, y: 0, angle: lean, length: between(60, 130), halfWidth: 1.8, color })
  }
  for (let head = 0; head < HEADS; head++) {
    const angle = 0.34 * (head - 1) + between(-0.05, 0.05)
    const length = [176, 222, 198][head]
    paint(bitmap, { x: 128, y: 0, angle, length, halfWidth: 1.5, outline: stalk, color: [128, 122, 72] })
    for (let hair = 0; hair < 40; hair++) {
      paint(bitmap, {
        x: 128 + Math.sin(angle) * length + between(-4, 4),
        y: Math.cos(angle) * length + between(-6, 4),
        angle: 0.6 + between(-1.3, 1.3) * between(0.3, 1.6),
        length: between(12, 26),
        halfWidth: 2.4,
        color: [214, 210, 194],
        tipColor: [252, 250, 244],
      })
    }
  }
  return bitmap
}

function growTuft(between: Between, level: number): Sheet[] {
  return times(CARDS[level], (index) => {
    const yaw = index * GOLDEN_ANGLE
    const length = HEIGHT * between(0.8, 1)
    return buildUpright({
      foot: heading(yaw, 1.7).multiplyScalar(0.06),
      span: heading(yaw, between(0.1, 0.4)).multiplyScalar(length),
      turn: yaw + Math.PI / 2,
      halfWidth: 0.5 * length * (1 + 0.15 * level),
      cell: [0.5, 0.01, 0.49, 0.98],
      rows:
        level === 0
          ? [
              [0, 0.2],
              [0.6, 0.8],
              [1, 0.8],
            ]
          : [
              [0, 0.35],
              [1, 0.95],
            ],
      warmth: 1,
      light: [0.6, 1.05],
      plantHeight: HEIGHT,
    })
  })
}

export default function createCottongrass(): Promise<PlantModel> {
  return assembleSpecies('cottongrass', {
    variants: 1,
    translucency: 0.6,
    paint: paintStalks,
    grow: growTuft,
  })
}
