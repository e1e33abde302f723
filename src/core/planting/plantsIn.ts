import { MAX_COORDINATE } from '../description/fields'
import type { Plant, Point } from '../description/types'
import { areaOf, cellOf, intersect, squareAround, type Region } from '../region'
import { clamp } from '../scalar'
import type { Planting, SiteVisitor } from './Planting'

const MAX_PLANTS = 5_000_000
/** About a minute's work, for a population that rejects nearly all of them. */
const MAX_CANDIDATES = 3e8
/** Metres. Even an empty search takes a step for every 4 km square. */
const MAX_SIDE = 1e7
const PILOT_CANDIDATES = 20_000
const SURVIVAL_PROBES = 48

function refusal(name: string, detail: string): Error {
  return new Error(`Sward: plantsIn("${name}") ${detail}. Ask for smaller regions, one at a time.`)
}

function tooMany(name: string, count: string): Error {
  return refusal(name, `would give ${count} plants; the limit is 5 million`)
}

/** At most the share of the plants near these spots that `avoid` and `minSpacing` leave. */
function leastSurvival(planting: Planting, spots: Point[]): number {
  const { density, minSpacing } = planting.plan
  if (minSpacing === 0 && planting.avoided.length === 0) return 1
  const shares = Array.from({ length: SURVIVAL_PROBES }, (_, index) => {
    const [x, z] = spots[Math.floor((index * spots.length) / SURVIVAL_PROBES)]
    const probe = squareAround(x, z, Math.max(1.5 * minSpacing, 8 / Math.sqrt(density)))
    let [all, left] = [0, 0]
    planting.sowAlone(probe, density, () => all++)
    planting.sow(probe, density, () => left++)
    // The plant at the spot comes early in the order, so it wins more than its share of contests.
    return Math.max(0, left - 1) / Math.max(1, all)
  })
  const mean = shares.reduce((sum, share) => sum + share) / shares.length
  const spread = Math.sqrt(shares.reduce((sum, share) => sum + (share - mean) * (share - mean), 0)) / shares.length
  return mean - 4 * spread
}

/**
 * A prefix of the order is a fair sample, so counting a short one tells the total before any memory is taken. Throws
 * if that is surely too high, and returns whether it is surely low enough.
 */
function surelyFits(planting: Planting, region: Region, expected: number): boolean {
  const { name, density } = planting.plan
  for (let share = PILOT_CANDIDATES / expected / 16; share < 0.1; share *= 4) {
    const spots: Point[] = []
    const before = planting.tried
    planting.sowAlone(region, density * share, (site) => spots.push([site.x, site.z]))
    const tried = planting.tried - before
    const error = 4 * Math.sqrt(spots.length)
    const least = (spots.length - error) / share
    const survival = least > MAX_PLANTS ? leastSurvival(planting, spots) : 0
    if (least * survival > MAX_PLANTS)
      throw tooMany(name, `about ${Number(((spots.length * survival) / share / 1e6).toPrecision(3))} million`)
    if (tried > 1000 && tried / share > MAX_CANDIDATES) throw refusal(name, 'would search too large a region')
    if (tried > 1000 && (spots.length + error + 16) / share < MAX_PLANTS) return true
    if (spots.length > 10 * PILOT_CANDIDATES) break
  }
  return false
}

export function plantsIn(planting: Planting, asked: Region): Plant[] {
  const { name, density } = planting.plan
  const region = intersect(intersect(asked, planting.extent()), squareAround(0, 0, MAX_COORDINATE + 1e-6))
  if (density === 0 || !(areaOf(region) > 0)) return []
  const isSurveyed = planting.plan.population.technique === 'points' && !planting.field.paint
  if (!isSurveyed && (region.maxX - region.minX > MAX_SIDE + 1 || region.maxZ - region.minZ > MAX_SIDE + 1))
    throw refusal(name, 'spans more than 10,000 km, and the limit is 5 million plants')
  const expected = isSurveyed ? 0 : areaOf(region) * density * Math.max(1, planting.population.mean)

  // In pieces, since each piece drops the areas and footprints that miss it.
  const across = clamp(Math.ceil(Math.sqrt(expected / PILOT_CANDIDATES)), 1, 64)
  const sow = (visit: SiteVisitor) => {
    let count = 0
    for (let index = 0; index < across * across; index++) {
      planting.sow(cellOf(region, across, index % across, Math.floor(index / across)), density, (site, field) => {
        if (++count > MAX_PLANTS) throw tooMany(name, 'more than 5 million')
        visit(site, field)
      })
    }
  }
  // When in doubt, count before storing.
  if (expected > MAX_PLANTS / 20 && !surelyFits(planting, region, expected)) sow(() => {})
  const plants: Plant[] = []
  sow((site) => plants.push(planting.traits.toPlant(name, site)))
  return plants
}
