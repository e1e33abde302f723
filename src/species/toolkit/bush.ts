import { MathUtils, Vector3 } from 'three'
import type { Between } from './assembleSpecies'
import { buildCard, strip, square, type Card } from './card'
import { GOLDEN_ANGLE, heading, times, type Sheet } from './sheets'
import { buildStem } from './stem'

/** An egg-shaped crown of boughs, in metres. */
export interface Crown {
  height: number
  radius: number
  boughs: number
  sprigsPerBough: number
  /** At 0 the crown is as smooth as a clipped hedge. At 0.25 the boughs stand well clear of each other. */
  raggedness: number
}

const CELLS = { sprig: [0.25, 0.25, 0.25, 0.25], bough: [0.75, 0.25, 0.25, 0.25] } as const
const BARK_UV = [0.985, 0.985] as const
const SPRIG_RADIUS = 0.15
const BOUGH_RADIUS = 0.34

const SPRIG_SHAPE = strip([
  [-1, 0],
  [-0.45, 0.85],
  [0.55, 0.85],
  [1, 0],
])
const FAR_SPRIG_SHAPE = square(0.8)
const BOUGH_SHAPE = square(0.9)

/** As sprigs drop out, the boughs behind them move out, grow and brighten to fill the same outline. */
const LEVELS = [
  { sprigShare: 1, sprigScale: 1, boughDepth: 0.58, boughScale: 0.85, boughTone: 0.85 },
  { sprigShare: 0.34, sprigScale: 1.15, boughDepth: 0.7, boughScale: 1, boughTone: 0.92 },
  { sprigShare: 0, sprigScale: 1, boughDepth: 0.74, boughScale: 1.08, boughTone: 0.96 },
]

const crownCenter = ({ height }: Crown) => new Vector3(0, height * 0.5, 0)

/** The point at `depth` (0 the centre, 1 the surface) in a direction. */
export function pointInCrown(crown: Crown, direction: Vector3, depth: number): Vector3 {
  const radii = new Vector3(crown.radius, crown.height * 0.47, crown.radius)
  return radii.multiply(direction).multiplyScalar(depth).add(crownCenter(crown))
}

/** Spreads directions evenly from the top down to the height `lowest`, -1..1. */
export function crownDirection(index: number, count: number, lowest: number): Vector3 {
  return heading(index * GOLDEN_ANGLE, Math.acos(MathUtils.lerp(1, lowest, (index + 0.5) / count)))
}

export function bendInCrown(crown: Crown, position: Vector3): number {
  return (position.length() / crown.height) ** 2 * 0.8
}

/** Lights foliage as a dome that darkens inward and downward. */
function finishFoliage(crown: Crown, tone: number, warmth: number): Card['finish'] {
  return (position, face) => {
    const outward = position.clone().sub(crownCenter(crown))
    const depth = Math.min(1, outward.length() / crown.radius)
    const light = tone * (0.35 + 0.65 * depth * depth) * (0.68 + (0.42 * position.y) / crown.height)
    const normal = outward.normalize().addScaledVector(face, 0.6)
    normal.y += 0.9
    return { normal, color: [light * warmth, light, light], bend: bendInCrown(crown, position) }
  }
}

/** Grows a bush for the atlas of `paintBushAtlas`. */
export function growBush(crown: Crown, between: Between, level: number): Sheet[] {
  const { sprigShare, sprigScale, boughDepth, boughScale, boughTone } = LEVELS[level]
  const scatter = (amount: number) => heading(between(0, 7), Math.acos(between(-1, 1))).multiplyScalar(amount)

  const foliage = times(crown.boughs, (index) => {
    const direction = crownDirection(index, crown.boughs, -0.85).add(scatter(0.15)).normalize()
    const reach = 1 + between(-1, 1) * crown.raggedness
    const warmth = between(0.85, 1.2)
    const facing = direction.clone().add(scatter(0.85))
    const bough = buildCard({
      center: pointInCrown(crown, direction, boughDepth * reach),
      up: scatter(1).cross(facing),
      face: facing,
      radius: BOUGH_RADIUS * boughScale,
      cell: CELLS.bough,
      shape: BOUGH_SHAPE,
      finish: finishFoliage(crown, boughTone, warmth),
    })
    // Every level generates all the sprigs before it drops any, so that all levels use the same random numbers.
    const sprigs = times(crown.sprigsPerBough, () => {
      const spread = scatter(1).projectOnPlane(direction).setLength(between(0.15, 0.62))
      const outward = direction.clone().add(spread).normalize()
      const up = spread.normalize().addScaledVector(outward, 0.65).add(scatter(0.3))
      up.y += 0.3
      return buildCard({
        center: pointInCrown(crown, outward, reach * between(0.78, 0.95)),
        up,
        face: scatter(0.5).add(outward).add({ x: 0, y: 0.4, z: 0 }),
        radius: SPRIG_RADIUS * sprigScale * between(0.9, 1.2),
        cell: CELLS.sprig,
        shape: level === 0 ? SPRIG_SHAPE : FAR_SPRIG_SHAPE,
        relief: (_, y) => -0.25 * y * y,
        finish: finishFoliage(crown, between(0.9, 1.25), warmth * between(0.9, 1.15)),
      })
    })
    return [...sprigs.slice(0, Math.round(sprigs.length * sprigShare)), bough]
  })

  // Far away the trunks are thinner than a pixel.
  const trunks = times(level === 2 ? 0 : 4, (index) =>
    buildStem({
      arch: {
        root: heading(index * GOLDEN_ANGLE, 2.6).multiplyScalar(0.07),
        yaw: index * GOLDEN_ANGLE,
        tilt: 0.2 + 0.1 * index,
        droop: -0.15,
        length: crown.height * 0.7,
      },
      rings: [
        [0, 0.022],
        [1, 0],
      ],
      sides: 4 - level,
      uv: BARK_UV,
      finish: (position) => ({ color: [1, 1, 1], bend: bendInCrown(crown, position) }),
    }),
  )
  return [...foliage.flat(), ...trunks]
}
