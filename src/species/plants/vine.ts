import { Vector3 } from 'three'
import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { buildCard, strip } from '../toolkit/card'
import type { Bitmap } from '../toolkit/textures'
import { ellipticLeaf, veined } from '../toolkit/leafForms'
import { createBitmap, paint, scaleColor, type Rgb } from '../toolkit/paint'
import { GOLDEN_ANGLE, heading, times, type Sheet } from '../toolkit/sheets'

/** A strand is a chain of cards, each this many metres long and turned its own way. */
const LINK_LENGTH = 0.4
/** The links in each strand, for each variant. */
const STRANDS = [
  [5, 4, 3, 2, 2, 1],
  [6, 4, 3, 2, 1],
  [3, 3, 2, 2, 2, 1, 1],
]
const HALF_WIDTH = 0.46
const LINK_SHAPES = [
  [-1, -0.5, 0, 0.5, 1],
  [-1, 0, 1],
  [-1, 1],
].map((rows, level) =>
  strip(
    rows.map((y) => [y, HALF_WIDTH]),
    level < 2,
  ),
)
const STEM: Rgb = [88, 92, 48]
const shade = veined(3, 0.42)

function paintIvyLeaf(bitmap: Bitmap, x: number, y: number, angle: number, size: number, color: Rgb): void {
  for (const turn of [-1.75, 1.75, -0.85, 0.85, 0]) {
    const length = size * (1 - 0.31 * Math.abs(turn))
    const outline = (along: number) => ellipticLeaf(along ** 0.8)
    const tipColor = scaleColor(color, 1.18)
    paint(bitmap, { x, y, angle: angle + turn, length, halfWidth: length * 0.33, outline, color, tipColor, shade })
  }
}

/** A link of full-grown leaves on the left, and on the right a strand's end, where they grow small and pale. */
function paintAtlas(): Bitmap {
  const bitmap = createBitmap(512, 512)
  const between = createBetween(9)
  for (const isEnd of [false, true]) {
    const stemX = (y: number) => (isEnd ? 384 : 128) + 12 * Math.sin((y / 256) * Math.PI)
    const paintStem = (x: number, y: number, toX: number, toY: number, halfWidth: number) => {
      const angle = Math.atan2(toX - x, toY - y)
      const length = Math.hypot(toX - x, toY - y) + 1
      paint(bitmap, { x, y, angle, length, halfWidth, outline: () => 1, color: STEM })
    }
    for (let y = isEnd ? 64 : 0; y < 512; y += 32) paintStem(stemX(y), y, stemX(y + 32), y + 32, 3.5)

    const leaves = 13
    for (let leaf = 0; leaf < leaves; leaf++) {
      const y = 60 + (428 * leaf) / (leaves - 1)
      const growth = isEnd ? 0.4 + (0.6 * leaf) / leaves : 1
      const side = (leaf % 2 ? 1 : -1) * between(0.35, 1)
      const x = stemX(y) + side * 46 * growth
      const color = scaleColor([58 + 66 * (1 - growth), 116 + 56 * (1 - growth), 50], between(0.78, 1.22))
      paintStem(stemX(y + 20), y + 20, x, y, 1.6)
      paintIvyLeaf(bitmap, x, y, Math.PI - side * between(0.2, 0.8), between(62, 80) * growth, color)
    }
  }
  return bitmap
}

function growStrand(between: Between, level: number, index: number, links: number, longest: number): Sheet[] {
  const joint = heading(index * GOLDEN_ANGLE, Math.PI / 2).multiplyScalar(0.1 * Math.sqrt(index))
  joint.y = 0.02
  const warmth = between(0.85, 1.25)
  const radius = (LINK_LENGTH / 2) * (index === 0 ? 1 : between(0.8, 1.15))
  let yaw = between(0, 7)
  return times(links, (link) => {
    const up = heading(between(0, 7), between(0, 0.16))
    const center = joint.clone().addScaledVector(up, -radius)
    joint.addScaledVector(up, -2 * radius)
    yaw += between(0.7, 1.5)
    const fold = between(0.4, 0.7)
    return buildCard({
      center,
      up,
      face: heading(yaw, Math.PI / 2),
      radius,
      cell: [link === links - 1 ? 0.75 : 0.25, 0.5, 0.5, 0.5],
      shape: LINK_SHAPES[level],
      // The midline stays flat, so that the stem runs on from one link into the next.
      relief: (x, y) => (level < 2 ? fold * Math.abs(x) * (1 + 0.5 * Math.sin(y * 5 + x * 4)) : 0),
      finish: (position, normal) => {
        const drop = Math.max(0, -position.y)
        const light = Math.min(1.1, 0.65 + 0.6 * drop)
        return {
          normal: new Vector3(position.x * 2, 0.8, position.z * 2).addScaledVector(normal, 0.5),
          color: [light * warmth, light, light],
          bend: (drop / longest) ** 1.5,
        }
      },
    })
  })
}

export default function createVine(): Promise<PlantModel> {
  return assembleSpecies('vine', {
    variants: STRANDS.length,
    translucency: 0.45,
    paint: paintAtlas,
    material: { roughness: 0.7 },
    grow: (between, level, variant) =>
      STRANDS[variant].flatMap((links, index, [most]) => growStrand(between, level, index, links, most * LINK_LENGTH)),
  })
}
