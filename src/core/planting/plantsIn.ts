import { between, fields, validate } from '../description/fields'
import type { Plant } from '../description/types'
import { areaOf, cellOf, intersect, type Region } from '../region'
import { clamp } from '../scalar'
import type { Planting } from './Planting'

export const MAX_PLANTS = 5_000_000
/** Minutes of work, for a population that rejects nearly all of them. */
const MAX_CANDIDATES = 1e9
const MAX_SIDE = 1e6
const PILOT_CANDIDATES = 20_000

const edge = between(-Infinity, Infinity, 'metres')
const regionSchema = fields({ minX: edge, minZ: edge, maxX: edge, maxZ: edge })

export function validateRegion(region: Region): void {
  const { minX, minZ, maxX, maxZ } = region ?? {}
  validate(regionSchema, { minX, minZ, maxX, maxZ }, "plantsIn's region")
  if (minX > maxX || minZ > maxZ)
    throw new Error("Sward: plantsIn's region has a minimum above its maximum. Swap them.")
}

function tooMany(name: string, detail: string): Error {
  return new Error(
    `Sward: plantsIn("${name}") ${detail}; the limit is 5 million plants. Ask for smaller regions, one at a time.`,
  )
}

/** A prefix of the order is a fair sample, so counting a short one tells the total before any memory is taken. */
function refuseIfTooMany(planting: Planting, region: Region): void {
  const { name, density } = planting.plan
  for (let share = Math.min(1, PILOT_CANDIDATES / (areaOf(region) * density)) / 16; share < 0.1; share *= 8) {
    let count = 0
    const before = planting.tried
    planting.sow(region, density * share, () => count++, false)
    const tried = planting.tried - before
    const surely = count - 4 * Math.sqrt(count)
    if (surely / share > MAX_PLANTS)
      throw tooMany(name, `would give about ${(count / share / 1e6).toPrecision(3)} million plants`)
    if (tried > 1000 && tried / share > MAX_CANDIDATES) throw tooMany(name, 'would search too large a region')
    if (tried > 1000 && (count + 4 * Math.sqrt(count) + 16) / share < MAX_PLANTS) return
  }
}

export function plantsIn(planting: Planting, asked: Region, bounds: Region | null): Plant[] {
  const { name, density } = planting.plan
  const region = bounds ? intersect(asked, { ...bounds, maxX: bounds.maxX + 1e-6, maxZ: bounds.maxZ + 1e-6 }) : asked
  if (density === 0 || !(areaOf(region) > 0)) return []
  if (region.maxX - region.minX > MAX_SIDE || region.maxZ - region.minZ > MAX_SIDE)
    throw tooMany(name, 'spans more than 1,000 km')
  const expected = areaOf(region) * density
  if (expected > MAX_PLANTS / 100) refuseIfTooMany(planting, region)

  const plants: Plant[] = []
  // In pieces, since each piece drops the areas and footprints that miss it.
  const count = clamp(Math.ceil(Math.sqrt(expected / PILOT_CANDIDATES)), 1, 32)
  for (let index = 0; index < count * count; index++) {
    planting.sow(cellOf(region, count, index % count, Math.floor(index / count)), density, (site) => {
      if (plants.push(planting.traits.toPlant(name, site)) > MAX_PLANTS) throw tooMany(name, 'found more than that')
    })
  }
  return plants
}
