import { FrontSide, MathUtils, Vector3 } from 'three'
import type { PlantModel } from '../PlantModel'
import { runInSlices } from '../runInSlices'
import { assembleSpecies, type Between } from '../toolkit/assembleSpecies'
import { GOLDEN_ANGLE, heading, times, type Sheet, type Vertex } from '../toolkit/sheets'
import { paintStoneTextures } from '../toolkit/stoneTextures'

const { lerp, smoothstep } = MathUtils

const RINGS = [12, 6, 3]
const HEIGHTS = [0.6, 0.42, 0.72]
const FACES = 15
/** The boulder's centre is at this height, so that its widest part is near the ground. */
const CENTER_Y = 0.08
const SKIRT_TILT = 2.15
/**
 * The base must cover the circle that the rock's footprint clears of grass, even with the coarsest level's few sides.
 */
const MIN_BASE_RADIUS = 0.45

/** Returns a function from a direction to a point on a boulder, which has flat faces with rounded edges. */
function createBoulder(between: Between, height: number): (yaw: number, tilt: number) => Vector3 {
  const start = between(0, 7)
  const faces = times(FACES, (index) => {
    const tilt = Math.acos(1 - (1.25 * (index + 0.5)) / FACES) + between(-0.25, 0.25)
    return heading(start + index * GOLDEN_ANGLE + between(-0.5, 0.5), tilt).divideScalar(between(0.7, 1))
  })
  const ripples = times(10, (index) => heading(between(0, 7), between(0, 3)).multiplyScalar(4 + 1.5 * index))
  const scale = new Vector3(0.66, height - CENTER_Y, 0.52)

  return (yaw, tilt) => {
    const direction = heading(yaw, tilt)
    // A high power picks out the nearest face, and blends only close to an edge.
    let sum = 0
    for (const face of faces) sum += Math.max(0, face.dot(direction)) ** 160
    let distance = sum ** (-1 / 160)
    for (const ripple of ripples) distance += (0.04 * Math.sin(ripple.dot(direction) + ripple.x)) / ripple.length()
    const point = direction.multiplyScalar(distance).multiply(scale)
    const widening = lerp(1, MIN_BASE_RADIUS / (Math.hypot(point.x, point.z) || 1), smoothstep(tilt, 1, 1.35))
    if (widening > 1) point.multiply({ x: widening, y: 1, z: widening })
    return point.setY(point.y + CENTER_Y)
  }
}

function growRock(between: Between, level: number, variant: number): Sheet {
  const surface = createBoulder(between, HEIGHTS[variant])
  const rings = RINGS[level]
  const offset = between(0, 1)

  const vertexAt = (yaw: number, tilt: number): Vertex => {
    // Flat triangles lie inside a curved surface, so coarser levels are scaled up more to keep the same size.
    const position = surface(yaw, tilt).multiplyScalar(1 + 0.3 / rings ** 2)
    // Normals are measured across a share of the spacing, so that coarse levels show the average slope.
    const step = 0.25 / rings
    const safeTilt = Math.max(tilt, step)
    const down = surface(yaw, tilt + step).sub(surface(yaw, tilt - step))
    const turn = step / Math.sin(safeTilt)
    const normal = down.cross(surface(yaw + turn, safeTilt).sub(surface(yaw - turn, safeTilt))).normalize()

    const stain = Math.sin(position.x * 7 + 2 * Math.sin(position.z * 6 + variant)) * Math.sin(position.y * 9 + variant)
    const damp = 1 - smoothstep(position.y + 0.07 * stain, -0.03, 0.22)
    const patch = Math.sin(position.x * 11 + 3 * stain) + Math.sin(position.z * 13 + position.y * 5 + variant)
    const moss = Math.max(0.7 * damp, smoothstep(normal.y + 0.3 * patch, 0.95, 1.3))
    // Each face has weathered to its own shade.
    const weathering = 0.09 * Math.sin(5 * normal.x + 7 * normal.z + variant)
    const light = (0.74 + 0.14 * normal.y + 0.12 * stain + weathering) * (1 - 0.3 * damp - 0.2 * moss)
    // A stereographic map has no seam and no shear.
    const reach = 1.8 * Math.tan(tilt / 2)
    return {
      position,
      normal,
      uv: [offset + reach * Math.sin(yaw), offset - reach * Math.cos(yaw)],
      color: [light * (1 + 0.03 * stain - 0.18 * moss), light, light * (1 - 0.03 * stain - 0.55 * moss)],
      bend: 0,
    }
  }

  return times(rings + 1, (ring) => {
    const sides = 6 * ring
    return times(sides + 1, (corner) => vertexAt((-2 * Math.PI * corner) / (sides || 1), (SKIRT_TILT * ring) / rings))
  })
}

export default async function createRock(): Promise<PlantModel> {
  const textures = await runInSlices(paintStoneTextures())
  return assembleSpecies('rock', {
    variants: HEIGHTS.length,
    translucency: 0,
    material: { ...textures, side: FrontSide, alphaTest: 0, roughness: 0.9 },
    grow: (between, level, variant) => [growRock(between, level, variant)],
  })
}
