import { hash1, toUnit } from '../../core/hash'
import type { Traits } from '../../core/planting/traits'
import { mix } from '../../core/scalar'
import type { Site } from '../../core/Site'
import type { World } from '../../core/World'
import { sunlightOver } from '../sun/bakedSun'
import { placeBlocks, type BlockTile, type RowWriter } from './blocks'
import type { PlantJob, Steps } from './Job'

/** The offset of each number in a plant's row. X and Z are measured from the tile's corner. */
export const Row = {
  order: 0,
  x: 1,
  y: 2,
  z: 3,
  axes: 4,
  slope: 13,
  tone: 15,
  wind: 16,
  variant: 19,
  random: 20,
  scale: 21,
  shade: 22,
  facing: 23,
  paint: 24,
  length: 27,
} as const

export interface InstanceTileData extends BlockTile {
  rows: Float32Array
  /** The largest scale of a plant in the tile. */
  largest: number
}

type Vector = [number, number, number]

function rotated([x, y, z]: Vector, [ax, ay, az]: Vector, angle: number): Vector {
  const cos = Math.cos(angle)
  const sin = Math.sin(angle)
  const along = (ax * x + ay * y + az * z) * (1 - cos)
  return [
    x * cos + (ay * z - az * y) * sin + ax * along,
    y * cos + (az * x - ax * z) * sin + ay * along,
    z * cos + (ax * y - ay * x) * sin + az * along,
  ]
}

const X: Vector = [1, 0, 0]
const Y: Vector = [0, 1, 0]
const Z: Vector = [0, 0, 1]

/** Returns the plant's three axes: rotated in three's Euler order YXZ, and then tilted toward the ground's normal. */
function axesOf(site: Site, traits: Traits): Vector[] {
  const across = Math.hypot(site.normalX, site.normalZ)
  const tiltAxis: Vector = across > 1e-6 ? [site.normalZ / across, 0, -site.normalX / across] : X
  const steps: [Vector, number][] = [
    [Z, traits.roll(site)],
    [X, traits.pitch(site)],
    [Y, traits.yaw(site)],
    [tiltAxis, traits.tilt(site) * Math.atan2(across, site.normalY)],
  ]
  return [X, Y, Z].map((axis) =>
    steps.reduce((vector, [about, angle]) => (angle === 0 ? vector : rotated(vector, about, angle)), axis),
  )
}

/** Returns the function that appends a plant's row. */
export function instanceWriter(world: World, job: PlantJob): RowWriter {
  const { traits, look } = world.planting(job.name)
  const sunlight = sunlightOver(world, job.region, job.name)
  const paint = [0, 0, 0]
  return (values, site) => {
    // A scale is never quite 0, because the shader inverts the plant's matrix.
    const wide = Math.max(traits.horizontalScale(site), 1e-3)
    const tall = Math.max(traits.verticalScale(site) * look.heightAt(site), 1e-3)
    values.push(site.order, site.x - job.region.minX, site.y, site.z - job.region.minZ)
    axesOf(site, traits).forEach((axis, index) =>
      values.push(...axis.map((part) => part * (index === 1 ? tall : wide))),
    )
    // The slope tells the shader where the ground is under each vertex. NaN marks a wall or a ceiling, which has none.
    const fall = site.normalY > 0.4 ? -1 / site.normalY : NaN
    values.push(
      site.normalX * fall,
      site.normalZ * fall,
      traits.tone(site),
      traits.bend(site),
      traits.phase(site),
      traits.frequency(site),
    )
    values.push(traits.variant(site), toUnit(hash1(site.key, 21)), Math.max(wide, tall))
    values.push(sunlight?.shadeAt(site) ?? 0, sunlight?.facingAt(site, traits.yaw(site)) ?? 0)
    const amount = look.tintAt(site, paint)
    for (const part of paint) values.push(mix(1, part ** 2.2, amount))
  }
}

export function* buildInstances(world: World, job: PlantJob): Steps<InstanceTileData> {
  const [tile, rows] = yield* placeBlocks(world, job, Row.length, instanceWriter(world, job))
  let largest = 0
  for (let at = Row.scale; at < rows.length; at += Row.length) largest = Math.max(largest, rows[at])
  return { ...tile, rows: Float32Array.from(rows), largest }
}
