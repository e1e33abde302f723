import { MathUtils, Vector3 } from 'three'
import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import type { Bitmap } from '../toolkit/textures'
import { createBitmap, paint, scaleColor, stalk, type Rgb } from '../toolkit/paint'
import { followArch, GOLDEN_ANGLE, heading, times, type Sheet } from '../toolkit/sheets'

const { lerp } = MathUtils

const FRONDS = 16
const WIDTH = 256
const HEIGHT = 1024
const PINNA_PAIRS = 23

/**
 * The rows of vertices at each level. Fewer rows cut the curves short, and `swell` enlarges the frond to make up for
 * it.
 */
const LEVELS = [
  { rows: [0, 0.17, 0.3, 0.43, 0.55, 0.66, 0.76, 0.85, 0.93, 1], columns: [-1, 0, 1], swell: 0 },
  { rows: [0, 0.26, 0.5, 0.7, 0.87, 1], columns: [-1, 1], swell: 0.03 },
  { rows: [0, 0.56, 1], columns: [-1, 1], swell: 0.3 },
]

/** Returns the frond's width as a share of its widest. It starts with a bare stalk, and then is shaped like a lance. */
function outlineAt(along: number): number {
  return Math.max(0, Math.sin(Math.PI * Math.max(0, (along - 0.08) / 0.92) ** 0.72)) ** 0.9
}

function paintPinna(bitmap: Bitmap, y: number, side: number, reach: number, spacing: number, color: Rgb): void {
  const lobes = Math.ceil(3 + reach / 11)
  const lift = 1.45 - (0.4 * y) / HEIGHT
  let x = WIDTH / 2
  for (let lobe = 0; lobe < lobes; lobe++) {
    const out = lobe / lobes
    const angle = side * (lift - 0.4 * out * out)
    const step = (reach / lobes) * (1.25 - 0.55 * out)
    const length = spacing * 0.58 * (1 - 0.78 * out ** 1.3)
    const lit = scaleColor(color, 0.92 + 0.22 * out)
    for (const turn of [-1.1, 1.1]) {
      paint(bitmap, {
        x,
        y,
        angle: angle + turn * (1 - 0.35 * out),
        length,
        halfWidth: step * 0.43,
        outline: (along) => Math.sqrt(1 - along * along),
        color: scaleColor(lit, 0.82),
        tipColor: scaleColor(lit, 1.1),
        shade: (_, across) => 1 + 0.09 * across,
      })
    }
    paint(bitmap, { x, y, angle, length: step * 1.4, halfWidth: 1.4, outline: stalk, color: scaleColor(lit, 1.15) })
    x += Math.sin(angle) * step
    y += Math.cos(angle) * step
  }
}

function paintFrond(): Bitmap {
  const bitmap = createBitmap(WIDTH, HEIGHT)
  const between = createBetween(7)
  for (let pinna = 0; pinna < PINNA_PAIRS * 2; pinna++) {
    const rank = pinna / (PINNA_PAIRS * 2)
    const along = 0.14 + 0.845 * rank * (1.55 - 0.55 * rank)
    const spacing = ((HEIGHT * 0.845) / PINNA_PAIRS) * (1.55 - 1.1 * rank)
    const reach = (WIDTH / 2) * outlineAt(along + 0.02) * between(0.9, 1)
    const color = scaleColor([lerp(86, 130, rank), lerp(120, 160, rank), lerp(48, 68, rank)], between(0.93, 1.07))
    paintPinna(bitmap, along * HEIGHT, pinna % 2 ? 1 : -1, reach, spacing, color)
  }
  paint(bitmap, {
    x: WIDTH / 2,
    y: 0,
    angle: 0,
    length: HEIGHT * 0.99,
    halfWidth: 4,
    outline: (along) => 1 - 0.8 * along,
    color: [92, 98, 44],
    tipColor: [142, 174, 80],
  })
  return bitmap
}

function growFrond(between: Between, level: number, index: number, variant: number): Sheet {
  const { rows, columns, swell } = LEVELS[level]
  // Young fronds stand in the middle; old ones lean out and darken.
  const age = index / (FRONDS - 1)
  const yaw = index * GOLDEN_ANGLE + between(-0.25, 0.25)
  const arch = {
    root: heading(yaw, 1.9).multiplyScalar(0.02 + 0.03 * age),
    yaw,
    tilt: lerp(0.08, 0.5 + 0.07 * variant, age) + between(-0.05, 0.05),
    droop: lerp(1.3, 1.65, age) * between(0.85, 1.2),
    length: lerp(1.06, 0.92, age) * between(0.9, 1.08),
    sweep: between(-0.5, 0.5),
  }
  const halfWidth = arch.length * between(0.145, 0.17)
  const roll = between(-0.7, 0.7)
  // A few of the oldest are turning brown.
  const withering = Math.max(between(-1.6, 1), 0) * age * age
  const warmth = between(0.85, 1.15) + 0.15 * (1 - age) + 0.6 * withering

  return rows.map((along) => {
    const { position, tangent, face, side } = followArch(arch, along)
    side.applyAxisAngle(tangent, roll * along)
    face.applyAxisAngle(tangent, roll * along)
    const isEnd = along === 0 || along === 1
    if (!isEnd) position.addScaledVector(face, 0.2 * swell)
    const light = Math.min(1.05, 0.2 + 1.4 * along) * lerp(1.05, 0.85, age)
    return (isEnd ? [0] : columns).map((column) => {
      const across = column * (outlineAt(along) * (1 + swell) + 0.07)
      // Pinnae hang from the midrib, around the plane that the flat levels lie in.
      const hang = level === 0 ? (0.5 - Math.abs(column)) * outlineAt(along) * 0.3 : 0
      return {
        position: position
          .clone()
          .addScaledVector(side, across * halfWidth)
          .addScaledVector(face, hang * halfWidth),
        normal: new Vector3(0, 1, 0).addScaledVector(face, 0.45).addScaledVector(side, 0.3 * column),
        uv: [0.5 + across / 2, along],
        color: [light * warmth, light * (1 - 0.2 * withering), light],
        bend: along ** 1.6,
      }
    })
  })
}

export default function createFern(): Promise<PlantModel> {
  return assembleSpecies('fern', {
    variants: 3,
    translucency: 0.6,
    paint: paintFrond,
    grow: (between, level, variant) => times(FRONDS, (index) => growFrond(between, level, index, variant)),
  })
}
