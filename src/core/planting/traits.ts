import type { Plant, Range, Value } from '../description/types'
import { hash1, toUnit } from '../hash'
import { createBellNoise } from '../noise'
import type { PlantPlan, TraitsPlan } from '../plan/Plan'
import { mix, saturate } from '../scalar'
import type { Site } from '../Site'

type Reader = (site: Site) => number

/** Returns the range that a value can take. */
export function spanOf(value: Value): Range {
  if (typeof value === 'number') return [value, value]
  if (!('base' in value)) return value
  return [Math.min(value.base, value.base + value.amplitude), Math.max(value.base, value.base + value.amplitude)]
}

/** The largest footprint that one of these plants can have. */
export function widestFootprint({ population, traits, footprint }: PlantPlan): number {
  const surveyed = population.technique === 'points' ? population.largestScale : 0
  return footprint * Math.max(surveyed, spanOf(traits.horizontalScale)[1])
}

/** Computes each plant's scale, rotation, colour, wind and variant. All of them depend on the plant's site alone. */
export class Traits {
  readonly pitch: Reader
  readonly roll: Reader
  readonly tilt: Reader
  readonly tone: Reader
  readonly bend: Reader
  readonly phase: Reader
  readonly frequency: Reader
  private readonly turn: Reader
  private readonly horizontal: Reader
  private readonly vertical: Reader
  private readonly totalWeight: number

  constructor(
    readonly plan: TraitsPlan,
    salt: number,
  ) {
    const reader = (value: Value, stream: number): Reader => {
      if (typeof value === 'number') return () => value
      if (!('base' in value)) return (site) => mix(value[0], value[1], toUnit(hash1(site.key, stream)))
      const { base, amplitude, frequency } = value
      const bellNoise = createBellNoise(salt)
      return (site) => base + amplitude * bellNoise(site.x * frequency, site.noiseY * frequency, site.z * frequency)
    }
    const share = (read: Reader) => (site: Site) => saturate(read(site))
    this.horizontal = reader(plan.horizontalScale, 1)
    this.vertical = plan.verticalScale === null ? this.horizontal : reader(plan.verticalScale, 2)
    this.turn = reader(plan.yaw ?? [0, 2 * Math.PI], 3)
    this.pitch = reader(plan.pitch, 4)
    this.roll = reader(plan.roll, 5)
    this.tilt = share(reader(plan.tilt, 6))
    this.tone = share(reader(plan.tone, 7))
    this.bend = reader(plan.bend, 8)
    this.phase = reader(plan.phase, 9)
    this.frequency = reader(plan.frequency, 10)
    this.totalWeight = plan.weights.reduce((sum, weight) => sum + weight)
  }

  yaw(site: Site): number {
    return site.fixed?.yaw ?? this.turn(site) + (site.fixed?.heading ?? 0)
  }

  // A scale that is read from noise can be negative, so it is clamped to 0.
  horizontalScale(site: Site): number {
    return site.fixed?.scale ?? Math.max(0, this.horizontal(site))
  }

  verticalScale(site: Site): number {
    return site.fixed?.scale ?? Math.max(0, this.vertical(site))
  }

  variant(site: Site): number {
    if (site.fixed?.variant !== undefined) return site.fixed.variant
    const { weights } = this.plan
    let left = toUnit(hash1(site.key, 11)) * this.totalWeight
    for (let index = 0; index < weights.length; index++) if ((left -= weights[index]) < 0) return index
    return weights.findLastIndex((weight) => weight > 0)
  }

  toPlant(name: string, site: Site): Plant {
    const plant: Plant = {
      id: `${name}:${site.idA}:${site.idB}:${site.idC}`,
      // Adding 0 turns −0 into 0, as JSON does, so a plant is still equal after it is serialised.
      position: [site.x + 0, site.y + 0, site.z + 0],
      normal: [site.normalX + 0, site.normalY + 0, site.normalZ + 0],
      yaw: this.yaw(site),
      scale: this.horizontalScale(site),
      verticalScale: this.verticalScale(site),
      variant: this.variant(site),
    }
    const { sizes } = this.plan
    if (sizes) {
      const [height, , radius, length] = sizes[plant.variant % sizes.length]
      plant.trunk = { radius: radius * plant.scale, height: height * plant.verticalScale }
      if (length) plant.trunk.length = length * plant.scale
    }
    return plant
  }
}
