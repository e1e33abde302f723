import { Vector3 } from 'three'
import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween, type Between } from '../toolkit/assembleSpecies'
import { buildCard, strip } from '../toolkit/card'
import type { Bitmap } from '../toolkit/textures'
import { createBitmap, paint, scaleColor, stalk, type Rgb } from '../toolkit/paint'
import { followArch, GOLDEN_ANGLE, heading, times, type Arch, type Sheet } from '../toolkit/sheets'
import { buildStem, type Stem } from '../toolkit/stem'

const HEIGHT = 2.1
// The left half of the atlas is an opaque leaf, so that mipmaps never erode a blade. The right half holds the plume.
const LEAF_U = 0.25
const STEM_UV = [LEAF_U, 0.6] as const
const CATTAIL_UV = [0.99, 0.01] as const
const LEAF_ROWS = [
  [0, 0.25, 0.48, 0.66, 0.8, 0.91, 1],
  [0, 0.5, 0.8, 1],
  [0, 0.62, 1],
]
const PLUME_SHAPE = strip([
  [-1, 0],
  [-0.25, 0.5],
  [1, 0],
])
const NEAR_PLUME_SHAPE = strip([
  [-1, 0],
  [-0.45, 0.42],
  [0.35, 0.38],
  [1, 0],
])

const bendAt = ({ y }: Vector3) => (y / HEIGHT) ** 2

function paintAtlas(): Bitmap {
  const bitmap = createBitmap(256, 256)
  const between = createBetween(4)
  const solid = { angle: 0, outline: () => 1 }
  paint(bitmap, {
    ...solid,
    x: 60,
    y: 0,
    length: 256,
    halfWidth: 61,
    color: [92, 126, 56],
    tipColor: [136, 166, 76],
    shade: (_, across) => (across > 0.06 ? 1.05 : 0.92) + 0.04 * Math.sin(across * 50),
  })
  paint(bitmap, { ...solid, x: 252, y: 0, length: 8, halfWidth: 5, color: [92, 56, 32] })

  paint(bitmap, { x: 192, y: 0, angle: 0, length: 220, halfWidth: 2, outline: stalk, color: [150, 140, 90] })
  for (let grain = 0; grain < 420; grain++) {
    const along = between(0, 1)
    const out = between(-1, 1)
    const light = between(0.8, 1.15)
    paint(bitmap, {
      x: 192 + out * 36 * Math.sin(Math.PI * along ** 0.75),
      y: 20 + along * 205,
      angle: out * 0.5 + between(-0.12, 0.12),
      length: between(16, 30),
      halfWidth: 1.3,
      color: scaleColor([160, 126, 104], light),
      tipColor: scaleColor([222, 202, 168], light),
    })
  }
  return bitmap
}

function growLeaf(arch: Arch, halfWidth: number, between: Between, level: number): Sheet {
  const twist = between(-1.6, 1.6)
  const isDry = between(0, 1) < 0.12
  const tint: Rgb = isDry ? [2, 1.05, 1] : [between(0.8, 1.15), 1, 1]
  return LEAF_ROWS[level].map((along) => {
    const { position, tangent, face, side } = followArch(arch, along)
    side.applyAxisAngle(tangent, twist * along)
    const isPoint = along === 1 || (along === 0 && level > 0)
    const width = halfWidth * [1, 1.25, 1.6][level] * Math.min(0.6 + 2 * along, 1.05 * Math.sqrt(1 - along ** 3))
    return (isPoint ? [0] : [-1, 1]).map((column) => ({
      position: position.clone().addScaledVector(side, column * width),
      normal: new Vector3(0, 1, 0).addScaledVector(face, 0.35).addScaledVector(side, 0.3 * column),
      uv: [LEAF_U + 0.08 * column, along],
      color: scaleColor(tint, Math.min(1.05, 0.3 + 0.75 * position.y)),
      bend: bendAt(position),
    }))
  })
}

function growStem(between: Between, level: number, index: number, length: number): [Arch, Sheet] {
  const yaw = index * GOLDEN_ANGLE + between(-0.4, 0.4)
  const root = heading(yaw, Math.PI / 2).multiplyScalar(0.04 + 0.022 * index)
  const arch = { root: root.setY(-0.04), yaw, tilt: 0.015 + 0.02 * index, droop: between(0.03, 0.16), length }
  const rings: Stem['rings'] = [
    [0, level === 0 ? 0.008 : 0],
    [1, [0.003, 0.011, 0.014][level]],
  ]
  if (level === 0) rings.splice(1, 0, [0.55, 0.006])
  const finish: Stem['finish'] = (position) => ({
    color: scaleColor([1.35, 1, 0.9], Math.min(0.95, 0.45 + 0.4 * position.y)),
    bend: bendAt(position),
  })
  return [arch, buildStem({ arch, rings, sides: level === 2 ? 2 : 3, uv: STEM_UV, finish })]
}

const CATTAIL_RINGS: Stem['rings'][] = [
  [
    [0, 0],
    [0.03, 0.019],
    [0.58, 0.019],
    [0.62, 0.003],
    [1, 0],
  ],
  [
    [0, 0.019],
    [0.6, 0.019],
  ],
  [
    [0, 0.02],
    [0.6, 0.02],
  ],
]

/** Grows a bulrush: long, narrow leaves that arch outward around a few brown heads. */
function growBulrush(between: Between, level: number): Sheet[] {
  const heads = times(4, (index) => {
    const [arch, stem] = growStem(between, level, index, 1.6 - 0.11 * index)
    const root = followArch(arch, 0.99).position
    const head = buildStem({
      arch: { root, yaw: arch.yaw, tilt: arch.tilt + arch.droop, droop: 0, length: 0.34 },
      rings: CATTAIL_RINGS[level],
      sides: [6, 3, 2][level],
      uv: CATTAIL_UV,
      finish: (position) => ({ color: [1, 1, 1], bend: bendAt(position) }),
    })
    return [stem, head]
  })
  const leaves = times(18, (index) => {
    const yaw = index * GOLDEN_ANGLE
    const root = heading(yaw + between(-1, 1), 1.9).multiplyScalar(between(0.04, 0.13))
    const droop = 0.2 + 1.9 * between(0, 1) ** 2
    const arch = { root, yaw, tilt: between(0.03, 0.2), droop, length: between(1.1, 1.7) }
    return growLeaf(arch, 0.017, between, level)
  })
  return [...heads.flat(), ...leaves]
}

/** Grows common reed: leafy stems whose plumes all lean the same way. */
function growCommonReed(between: Between, level: number): Sheet[] {
  return times(5, (index) => {
    const [arch, stem] = growStem(between, level, index, 1.86 - 0.12 * index)
    const leaves = times(4, (leaf) => {
      const root = followArch(arch, 0.26 + 0.18 * leaf + between(-0.05, 0.05)).position
      const yaw = arch.yaw + leaf * Math.PI + between(-0.9, 0.9)
      const blade = { root, yaw, tilt: between(0.3, 0.6), droop: between(0.6, 1.6), length: between(0.45, 0.65) }
      return growLeaf(blade, 0.019, between, level)
    })

    const tip = followArch(arch, 1).position
    const nodYaw = between(-0.7, 0.7)
    const up = heading(nodYaw, between(0.15, 0.4))
    const plumes = times(level === 2 ? 1 : 2, (card) =>
      buildCard({
        center: tip.clone().addScaledVector(up, 0.17),
        up,
        face: heading(nodYaw + ((index + card) % 2 ? 0.8 : -0.8), Math.PI / 2),
        radius: 0.19,
        cell: [0.75, 0.5, 0.5, 0.5],
        shape: level === 0 ? NEAR_PLUME_SHAPE : PLUME_SHAPE,
        relief: (_, y) => 0.1 * (y + 1) ** 2,
        finish: (position) => ({ normal: up, color: [1, 1, 1], bend: bendAt(position) }),
      }),
    )
    return [stem, ...leaves, ...plumes]
  }).flat()
}

export default function createReed(): Promise<PlantModel> {
  return assembleSpecies('reed', {
    variants: 2,
    translucency: 0.5,
    paint: paintAtlas,
    grow: (between, level, variant) => (variant === 0 ? growBulrush : growCommonReed)(between, level),
  })
}
