import { Vector3 } from 'three'
import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { buildCard, fan } from '../toolkit/card'
import { createCutoutTexture, type Bitmap } from '../toolkit/cutoutTexture'
import { disc } from '../toolkit/leafForms'
import { createBitmap, paint, scaleColor } from '../toolkit/paint'
import { GOLDEN_ANGLE, heading, times, type Sheet } from '../toolkit/sheets'

const CUSHIONS = 5
/** Coarse levels have no vertices on a cushion's bright shoulders, so their peaks and rims make up for them. */
const LEVELS = [
  { shape: fan([5, 8], 1.02), height: 0.42, rimLight: 0.5 },
  { shape: fan([7], 1.05), height: 0.5, rimLight: 0.68 },
  { shape: fan([4], 1.12), height: 0.52, rimLight: 0.68 },
]
/** How far the loose shoots stand above the mat, in metres. */
const PILE = 0.005

/** A round mat of shoots, frayed at the rim, on the left; loose shoots on the right. */
function paintAtlas(): Bitmap {
  const bitmap = createBitmap(512, 256)
  const between = createBetween(8)
  const paintShoots = (centerX: number, count: number, rays: number, brightness: number) => {
    for (let shoot = 0; shoot < count; shoot++) {
      const angle = shoot * GOLDEN_ANGLE
      const out = Math.sqrt(between(0, 1)) * (108 + 5 * Math.sin(angle * 5) + 4 * Math.sin(angle * 13))
      const x = centerX + Math.sin(angle) * out
      const y = 128 + Math.cos(angle) * out
      const tuft = Math.sin(x * 0.13 + 2 * Math.sin(y * 0.07)) * Math.sin(y * 0.12 + 2 * Math.sin(x * 0.06))
      const color = scaleColor([116, 150, 46], brightness * (1 + 0.14 * tuft) * between(0.82, 1.15))
      for (let ray = 0; ray < rays; ray++) {
        paint(bitmap, { x, y, angle: between(0, 7), length: between(3, 6), halfWidth: 0.7, color })
      }
    }
  }
  paint(bitmap, { x: 128, y: 30, angle: 0, length: 196, halfWidth: 98, outline: disc, color: [78, 110, 34] })
  paintShoots(128, 2200, 2, 1)
  paintShoots(384, 900, 3, 1.04)
  return bitmap
}

function growCushion(between: Between, level: number, index: number): Sheet[] {
  const { shape, height, rimLight } = LEVELS[level]
  const radius = index === 0 ? 0.135 : between(0.075, 0.115)
  const center = heading((index * Math.PI) / 2 + between(-0.5, 0.5), Math.PI / 2)
  center.multiplyScalar(index === 0 ? 0 : between(0.11, 0.145))
  const warmth = between(0.88, 1.15)
  const up = heading(between(0, 7), Math.PI / 2)

  // Close up, a second skin of loose shoots makes the surface and the outline furry.
  return times(level === 0 ? 2 : 1, (skin) =>
    buildCard({
      center: center.clone().setY(0.002 + skin * PILE),
      up,
      face: new Vector3(0, 1, 0),
      radius,
      cell: [0.25 + 0.5 * skin, 0.5, 0.25, 0.5],
      shape,
      relief: (x, y) => height * Math.max(0, 1 - x * x - y * y),
      finish: ({ y }, normal) => {
        const light = rimLight + (1.1 - rimLight) * Math.min(1, y / (radius * height))
        return { normal, color: [light * warmth, light, light], bend: 0 }
      },
    }),
  )
}

export function createMoss(): PlantModel {
  return assembleSpecies('moss', {
    variants: 2,
    translucency: 0.1,
    material: { map: createCutoutTexture(paintAtlas()), roughness: 1 },
    grow: (between, level) => times(CUSHIONS, (index) => growCushion(between, level, index)).flat(),
  })
}
