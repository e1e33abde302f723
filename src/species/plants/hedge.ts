import { MathUtils, Vector3 } from 'three'
import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { buildCard, square } from '../toolkit/card'
import { ellipticLeaf, veined } from '../toolkit/leafForms'
import { createBitmap, paint, scaleColor, type Rgb } from '../toolkit/paint'
import { GOLDEN_ANGLE, heading, times, type Sheet, type Vertex } from '../toolkit/sheets'
import type { Bitmap } from '../toolkit/textures'

/** A section is longer than its spacing of 1 m, so that its neighbours overlap it on the outside of a bend too. */
const HALF_LENGTH = 0.68
const HALF_WIDTH = 0.36
const HEIGHT = 1.1
/** It reaches below its root, so that it meets the ground on a slope. */
const FOOT = -0.2
/** The radius of its clipped edges, in metres. */
const ROUNDING = 0.13

const ATLAS = 512
/** The solid foliage fills the atlas up to this share of its height. Four tufts lie in a row above that. */
const SOLID_SHARE = 0.75
const TEXELS_PER_METRE = 340
const LEAF_LENGTH = 17
const DEEP: Rgb = [24, 44, 20]
const LEAF: Rgb = [64, 104, 42]
const YOUNG_LEAF: Rgb = [98, 136, 52]
const TUFTS = 330

/** Each level's rows up a side and columns along it, and the share of the tufts that it keeps. */
const LEVELS = [
  { rows: [0, 0.3, 0.6, 0.9, 1], columns: [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1], tufts: 1, swell: 0 },
  { rows: [0, 0.9, 1], columns: [0, 0.12, 0.88, 1], tufts: 0.16, swell: 0.012 },
  { rows: [0, 1], columns: [0, 0.5, 1], tufts: 0, swell: 0.055 },
]

/** The five faces of the box, as the point at which each starts and its two edges, in half lengths and in heights. */
const FACES = [
  [-1, 0, 1, 2, 0, 0, 0, 1, 0],
  [1, 0, -1, -2, 0, 0, 0, 1, 0],
  [-1, 1, 1, 2, 0, 0, 0, 0, -2],
  [1, 0, 1, 0, 0, -2, 0, 1, 0],
  [-1, 0, -1, 0, 0, 2, 0, 1, 0],
].map((numbers) => [0, 3, 6].map((at) => new Vector3().fromArray(numbers, at)))
const SIZE = new Vector3(HALF_LENGTH, HEIGHT - FOOT, HALF_WIDTH)

function paintAtlas(): Bitmap {
  const between = createBetween(11)
  const bitmap = createBitmap(ATLAS, ATLAS)
  const shade = veined(3, 0.1)
  const paintLeaf = (x: number, y: number, angle: number, light: number, youth: number) => {
    const color = scaleColor(between(0, 1) < youth ? YOUNG_LEAF : LEAF, light)
    const length = LEAF_LENGTH * between(0.8, 1.2)
    paint(bitmap, { x, y, angle, length, halfWidth: 0.3 * length, outline: ellipticLeaf, color, shade })
  }
  const solid = ATLAS * SOLID_SHARE
  for (let at = 0; at < ATLAS * solid * 4; at += 4) bitmap.data.set([...DEEP, 255], at)
  // Shoots are painted from the depths outward, each as a rosette of leaves.
  const shoots = 1500
  for (let shoot = 0; shoot < shoots; shoot++) {
    const [x, y] = [between(0, ATLAS), between(0, solid - LEAF_LENGTH)]
    const depth = shoot / shoots
    const light = MathUtils.lerp(0.45, 1.1, depth) * between(0.85, 1.15)
    for (let leaf = 0; leaf < 4; leaf++) paintLeaf(x, y, shoot + leaf * GOLDEN_ANGLE, light, 0.35 * depth)
  }
  const cell = ATLAS - solid
  for (let tuft = 0; tuft < 4; tuft++) {
    for (let shoot = 0; shoot < 15; shoot++) {
      const away = (cell / 2 - 1.25 * LEAF_LENGTH) * Math.sqrt(1 - shoot / 15)
      const x = (tuft + 0.5) * cell + away * Math.sin(shoot * GOLDEN_ANGLE)
      const y = solid + cell / 2 + away * Math.cos(shoot * GOLDEN_ANGLE)
      const light = between(0.72, 1.15)
      for (let leaf = 0; leaf < 4; leaf++) paintLeaf(x, y, between(0, 1) + leaf * GOLDEN_ANGLE, light, 0.3)
    }
  }
  return bitmap
}

/** Returns the point of the rounded box for a place on one of its faces, and the direction that is outward there. */
function pointOn(face: number, u: number, v: number, variant: number) {
  const [start, across, up] = FACES[face]
  const position = start.clone().addScaledVector(across, u).addScaledVector(up, v).multiply(SIZE)
  position.y += FOOT
  const inner = new Vector3(HALF_LENGTH, HEIGHT, HALF_WIDTH).subScalar(ROUNDING)
  const core = position.clone().clamp(new Vector3(-inner.x, FOOT, -inner.z), inner)
  const outward = position.sub(core).normalize()
  // The waves repeat every metre, so that they run on from one section into the next. The ends sink a little, so that
  // overlapping sections cross and never coincide.
  const turn = 2 * Math.PI * core.x
  const wave =
    Math.sin(turn + 4 * core.y + 3 * core.z) + Math.sin(turn / 2 + Math.PI / 2) * Math.sin(6 * core.y + 2 * variant)
  const lift = 0.011 * wave - 0.02 * (core.x / inner.x) ** 2
  const point = core.addScaledVector(outward, ROUNDING + lift)
  // A hedge is clipped a little narrower at the top, so that light reaches its foot.
  point.z *= 1.06 - 0.14 * (point.y / HEIGHT)
  return { point, outward }
}

/** Lights the foliage as one solid, darker toward the ground. */
function finish(position: Vector3, outward: Vector3, tone: number): Omit<Vertex, 'position' | 'uv'> {
  const rise = Math.max(0, position.y / HEIGHT)
  const light = tone * (0.6 + 0.45 * rise)
  // Only the end itself faces along the hedge. Otherwise each joint would show as a line of other light.
  const normal = outward.clone().setX(Math.abs(outward.x) > 0.9 ? outward.x : 0)
  normal.y += 0.45
  return { normal, color: [light, light, light], bend: 0.6 * rise * rise }
}

function growBody(level: number, variant: number): Sheet[] {
  const { rows, columns, swell } = LEVELS[level]
  const narrow = level === 0 ? [0, 0.18, 0.82, 1] : level === 1 ? [0, 0.2, 0.8, 1] : [0, 1]
  return FACES.map(([, across, up], face) => {
    const [width, height] = [across, up].map(
      (edge) => (edge.clone().multiply(SIZE).length() * TEXELS_PER_METRE) / ATLAS,
    )
    const facing = across.clone().cross(up).normalize()
    return (face === 2 ? narrow : rows).map((v) =>
      (face > 2 ? narrow : columns).map((u): Vertex => {
        const { point, outward } = pointOn(face, u, v, variant)
        const position = point.addScaledVector(outward, swell)
        const [across, along] = (face + variant) % 2 ? [1 - u, v] : [u, 1 - v]
        const uv = [0.02 + across * width, 0.02 + along * Math.min(height, SOLID_SHARE - 0.07)] as const
        return { position, uv, ...finish(position, level === 2 ? facing : outward, level === 0 ? 1 : 1.1) }
      }),
    )
  })
}

/** Small cards stand just clear of the body, and give it depth and a leafy outline. */
function growTufts(between: Between, level: number, variant: number): Sheet[] {
  return times(Math.round(TUFTS * LEVELS[level].tufts), (index) => {
    const face = [0, 2, 1, 0, 2, 1, 3, 0, 2, 1, 4][index % 11]
    const low = face === 2 ? 0 : 0.2
    const { point, outward } = pointOn(face, between(0.02, 0.98), low + (1 - low) * between(0, 1) ** 0.85, variant)
    const scatter = () => heading(between(0, 7), Math.acos(between(-1, 1)))
    const facing = outward.clone().addScaledVector(scatter(), 0.42)
    const tone = between(0.85, 1.2)
    const cell = (1 - SOLID_SHARE) / 2
    return buildCard({
      center: point.addScaledVector(outward, between(0.005, 0.03)),
      up: scatter().cross(facing),
      face: facing,
      radius: (cell * ATLAS * between(0.7, 0.9)) / TEXELS_PER_METRE,
      cell: [(2 * (index % 4) + 1) * cell, SOLID_SHARE + cell, cell, cell],
      shape: square(0.94),
      finish: (position, own) => finish(position, outward.clone().lerp(own, 0.5), tone),
    })
  })
}

export default function createHedge(): Promise<PlantModel> {
  return assembleSpecies('hedge', {
    variants: 3,
    translucency: 0.1,
    paint: paintAtlas,
    grow: (between, level, variant) => [...growTufts(between, level, variant), ...growBody(level, variant)],
  })
}
