import { Vector3 } from 'three'
import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { buildCard, fan, strip, square } from '../toolkit/card'
import type { Bitmap } from '../toolkit/textures'
import { ellipticLeaf, veined } from '../toolkit/leafForms'
import { createBitmap, paint, scaleColor, stalk, type Rgb } from '../toolkit/paint'
import { GOLDEN_ANGLE, heading, times, type Sheet } from '../toolkit/sheets'

const LOOSE_LEAVES = 14
const BROWNS: Rgb[] = [
  [158, 108, 56],
  [164, 100, 48],
  [190, 142, 58],
  [138, 68, 42],
]
const LEAF_SHAPES = [
  strip(
    [
      [-1, 0],
      [-0.55, 0.8],
      [0.45, 0.8],
      [1, 0],
    ],
    true,
  ),
  strip([
    [-1, 0],
    [-0.1, 1],
    [1, 0],
  ]),
  strip([
    [-0.6, 0.85],
    [1, 0],
  ]),
]

const oakOutline = (along: number) =>
  Math.sin(Math.PI * along ** 1.25) ** 0.6 * (0.55 + 0.45 * Math.abs(Math.sin(along * 15.7)))
const shade = veined(5, -0.28)

/** Kind 0 is oak, 1 is beech, and the others are maple. The leaf is centred on the point. */
function paintLeaf(bitmap: Bitmap, kind: number, at: [number, number], angle: number, size: number, light: number) {
  const along = (share: number) => ({
    x: at[0] + Math.sin(angle) * size * share,
    y: at[1] + Math.cos(angle) * size * share,
  })
  const look = { color: scaleColor(BROWNS[kind], light * 0.85), tipColor: scaleColor(BROWNS[kind], light * 1.1), shade }
  paint(bitmap, { ...along(-0.5), angle, length: size * 0.4, halfWidth: size / 60, outline: stalk, color: look.color })
  if (kind < 2) {
    const outline = kind === 0 ? oakOutline : ellipticLeaf
    paint(bitmap, { ...along(-0.38), ...look, angle, length: size * 0.86, halfWidth: size * 0.26, outline })
    return
  }
  for (const turn of [-1.45, 1.45, -0.7, 0.7, 0]) {
    const length = size * (0.7 - 0.22 * Math.abs(turn))
    const outline = (share: number) => ellipticLeaf(share) * (0.8 + 0.25 * ((share * 4) % 1))
    paint(bitmap, { ...along(-0.22), ...look, angle: angle + turn, length, halfWidth: length * 0.23, outline })
  }
}

/** A mat of older, darker leaves on the left, and four single leaves on the right. */
function paintAtlas(): Bitmap {
  const bitmap = createBitmap(512, 256)
  const between = createBetween(6)
  const count = 44
  for (let leaf = 0; leaf < count; leaf++) {
    const out = 96 * (1 - ((leaf * 7) % count) / count) ** 0.6
    const at: [number, number] = [128 + Math.sin(leaf * GOLDEN_ANGLE) * out, 128 + Math.cos(leaf * GOLDEN_ANGLE) * out]
    paintLeaf(bitmap, [0, 1, 0, 2, 1, 3][leaf % 6], at, between(0, 7), between(42, 56), 0.48 + (0.42 * leaf) / count)
  }
  BROWNS.forEach((_, kind) => paintLeaf(bitmap, kind, [320 + 128 * (kind % 2), 64 + 128 * (kind >> 1)], 0, 120, 1))
  return bitmap
}

function growLooseLeaf(between: Between, level: number, index: number, variant: number): Sheet {
  // Each variant lies under mostly one kind of tree.
  const kind = Math.floor(between(0, 1) ** 2 * 4 + variant) % 4
  const center = heading(index * GOLDEN_ANGLE + between(-0.5, 0.5), Math.PI / 2)
  const curl = between(0.2, 0.6)
  const light = between(0.7, 1.15)
  return buildCard({
    center: center.multiplyScalar(0.26 * Math.sqrt((index + 0.5) / LOOSE_LEAVES)).setY(between(0.03, 0.05)),
    up: heading(between(0, 7), between(1.3, 1.65)),
    face: heading(between(0, 7), between(0, 0.35)),
    radius: between(0.058, 0.08),
    cell: [0.625 + 0.25 * (kind % 2), 0.25 + 0.5 * (kind >> 1), 0.125, 0.25],
    shape: LEAF_SHAPES[level],
    relief: (x, y) => curl * (x * x + 0.5 * y * y),
    finish: (_, normal) => ({ normal: normal.setY(normal.y + 0.5), color: [light, light, light], bend: 0 }),
  })
}

export default function createLeaves(): Promise<PlantModel> {
  return assembleSpecies('leaves', {
    variants: 3,
    translucency: 0.1,
    paint: paintAtlas,
    grow: (between, level, variant) => [
      ...times(LOOSE_LEAVES, (index) => growLooseLeaf(between, level, index, variant)),
      buildCard({
        center: new Vector3(0, 0.015, 0),
        up: heading(between(0, 7), Math.PI / 2),
        face: new Vector3(0, 1, 0),
        radius: 0.31,
        cell: [0.25, 0.5, 0.25, 0.5],
        shape: level === 2 ? square(0.88) : fan([8]),
        finish: (_, normal) => ({ normal, color: [1, 1, 1], bend: 0 }),
      }),
    ],
  })
}
