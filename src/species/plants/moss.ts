import { Vector3 } from 'three'
import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { buildCard, fan, square } from '../toolkit/card'
import type { Bitmap } from '../toolkit/textures'
import { disc } from '../toolkit/leafForms'
import { createBitmap, paint, scaleColor, type Rgb } from '../toolkit/paint'
import { GOLDEN_ANGLE, heading, times, type Sheet } from '../toolkit/sheets'

const CUSHIONS = 5
const HUMMOCKS = 34
const SPRIGS = 9
/**
 * Coarse levels have no vertices on a cushion's bright upper slopes, so they are taller and brighter at the rim
 * instead.
 */
const LEVELS = [
  { shape: fan([5, 8], 1.02), height: 0.44, rimLight: 0.4, swell: 1 },
  { shape: fan([7], 1.05), height: 0.55, rimLight: 0.62, swell: 1.08 },
  { shape: fan([4], 1.12), height: 0.57, rimLight: 0.62, swell: 1.08 },
]
const DEEP: Rgb = [62, 92, 36]
const FRESH: Rgb = [140, 174, 70]

/** Small hummocks of shoots, each dark at its edge, which leave the mat's outline ragged. */
function paintMat(bitmap: Bitmap, between: Between): void {
  for (let hummock = HUMMOCKS - 1; hummock >= 0; hummock--) {
    const out = 100 * Math.sqrt(hummock / HUMMOCKS) * between(0.85, 1.05)
    const radius = between(0.6, 1.15) * (32 - 0.15 * out)
    const x = 128 + Math.sin(hummock * GOLDEN_ANGLE) * out
    const y = 128 + Math.cos(hummock * GOLDEN_ANGLE) * out
    const vigour = between(0.8, 1.1)
    paint(bitmap, { x, y: y - radius, angle: 0, length: 2 * radius, halfWidth: radius, outline: disc, color: DEEP })
    for (let share = 1; share > 0; share -= 4 / radius ** 2) {
      const angle = between(0, 7)
      const reach = radius * Math.sqrt(share)
      paint(bitmap, {
        x: x + Math.sin(angle) * reach,
        y: y + Math.cos(angle) * reach,
        angle: angle + between(-0.8, 0.8),
        length: between(4, 7),
        halfWidth: 1,
        color: scaleColor(FRESH, vigour * (1 - 0.42 * share) * between(0.85, 1.15)),
      })
    }
  }
}

/** A fan of feathery shoots, seen from the side. */
function paintSprig(bitmap: Bitmap, between: Between): void {
  for (let shoot = 0; shoot < 7; shoot++) {
    const lean = (shoot - 3) * 0.2 + between(-0.06, 0.06)
    const length = between(120, 230) * Math.cos(lean)
    for (let along = 0; along < 1; along += 0.06) {
      const x = 384 + lean * (115 + 0.3 * length * along)
      const color = scaleColor(FRESH, 0.6 + 0.42 * along)
      for (const turn of [-0.8, 0, 0.8])
        paint(bitmap, { x, y: 8 + length * along, angle: lean + turn, length: 19 - 8 * along, halfWidth: 2.6, color })
    }
  }
}

function paintAtlas(): Bitmap {
  const bitmap = createBitmap(512, 256)
  const between = createBetween(8)
  paintMat(bitmap, between)
  paintSprig(bitmap, between)
  return bitmap
}

function growCushion(between: Between, level: number, index: number): Sheet[] {
  const { shape, height, rimLight, swell } = LEVELS[level]
  const radius = index === 0 ? 0.15 : between(0.075, 0.13)
  const center = heading((index * Math.PI) / 2 + between(-0.6, 0.6), Math.PI / 2)
  center.multiplyScalar(index === 0 ? 0 : between(0.09, 0.14)).setY(0.002)
  const warmth = between(0.8, 1.2)
  const turn = between(0, 7)
  const lit = (light: number) => ({ color: [light * warmth, light, light] as const, bend: 0 })

  const cushion = buildCard({
    center,
    up: heading(turn, Math.PI / 2),
    face: new Vector3(0, 1, 0),
    radius: radius * swell,
    cell: [0.25, 0.5, 0.25, 0.5],
    shape,
    relief: (x, y) => height * Math.max(0, 1 - x * x - y * y),
    finish: ({ y }, normal) => ({ normal, ...lit(rimLight + (1.2 - rimLight) * Math.min(1, y / (radius * height))) }),
  })
  // Close up, sprigs that stand out of it make the surface and the outline furry.
  const sprigs = times(level === 0 ? SPRIGS : 0, (sprig) => {
    const out = 0.72 * Math.sqrt((sprig + 0.5) / SPRIGS)
    const yaw = turn + sprig * GOLDEN_ANGLE
    const up = heading(yaw, out)
    const foot = heading(yaw, Math.PI / 2).multiplyScalar(out * radius)
    foot.setY(radius * height * (0.9 - out * out)).add(center)
    return buildCard({
      center: foot.addScaledVector(up, 0.016),
      up,
      face: heading(yaw + sprig, Math.PI / 2),
      radius: 0.022,
      cell: [0.75, 0.5, 0.25, 0.5],
      shape: square(),
      finish: () => ({ normal: up, ...lit(1.05 - 0.45 * out) }),
    })
  })
  return [cushion, ...sprigs]
}

export default function createMoss(): Promise<PlantModel> {
  return assembleSpecies('moss', {
    variants: 2,
    translucency: 0.1,
    paint: paintAtlas,
    material: { roughness: 1 },
    grow: (between, level) => times(CUSHIONS, (index) => growCushion(between, level, index)).flat(),
  })
}
