import { MAX_COORDINATE } from '../description/fields'
import type { Plant, Point } from '../description/types'
import { areaOf, intersect, squareAround, type Region } from '../region'
import type { Planting, SiteVisitor } from './Planting'
import { searchPieces } from './searchPieces'

const MAX_PLANTS = 5_000_000
/** Limits the search to about a minute, for a population that rejects nearly all its candidates. */
const MAX_CANDIDATES = 3e8
/** The longest side of a region, in metres. Even a search that finds nothing visits every 4 km square. */
const MAX_SIDE = 1e7
const SAMPLE_CANDIDATES = 20_000
const SURVIVAL_PROBES = 48

function regionError(name: string, detail: string): Error {
  return new Error(`Sward: plantsIn("${name}") ${detail}. Ask for smaller regions, one at a time.`)
}

function tooMany(name: string, count: string): Error {
  return regionError(name, `would give ${count} plants; the limit is 5 million`)
}

/** Returns a lower bound on the share of the plants near these spots that survive `avoid` and `minSpacing`. */
function minSurvivalRate(planting: Planting, spots: Point[]): number {
  const { density, minSpacing } = planting.plan
  if (minSpacing === 0 && planting.avoided.length === 0) return 1
  const shares = Array.from({ length: SURVIVAL_PROBES }, (_, index) => {
    const [x, z] = spots[Math.floor((index * spots.length) / SURVIVAL_PROBES)]
    const probe = squareAround(x, z, Math.max(1.5 * minSpacing, 8 / Math.sqrt(density)))
    let [all, left] = [0, 0]
    planting.forEachPlantIgnoringNeighbours(probe, density, () => all++)
    planting.forEachPlant(probe, density, () => left++)
    // The plant at the spot has a low order, so it survives more often than most. Counting it would bias the estimate.
    return Math.max(0, left - 1) / Math.max(1, all)
  })
  const mean = shares.reduce((sum, share) => sum + share) / shares.length
  const spread = Math.sqrt(shares.reduce((sum, share) => sum + (share - mean) * (share - mean), 0)) / shares.length
  return mean - 4 * spread
}

/**
 * Estimates the number of plants before any memory is taken, by counting those of low order, which are a fair sample.
 * Throws if the total is surely above the limit. Returns true if it is surely below, and false if the sample cannot
 * tell.
 */
function isSurelyWithinLimit(planting: Planting, region: Region, expected: number): boolean {
  const { name, density } = planting.plan
  for (let share = SAMPLE_CANDIDATES / expected / 16; share < 0.1; share *= 4) {
    const spots: Point[] = []
    const before = planting.tried
    planting.forEachPlantIgnoringNeighbours(region, density * share, (site) => spots.push([site.x, site.z]))
    const tried = planting.tried - before
    const error = 4 * Math.sqrt(spots.length)
    const least = (spots.length - error) / share
    const survival = least > MAX_PLANTS ? minSurvivalRate(planting, spots) : 0
    if (least * survival > MAX_PLANTS)
      throw tooMany(name, `about ${Number(((spots.length * survival) / share / 1e6).toPrecision(3))} million`)
    if (tried > 1000 && tried / share > MAX_CANDIDATES) throw regionError(name, 'would search too large a region')
    if (tried > 1000 && (spots.length + error + 16) / share < MAX_PLANTS) return true
    if (spots.length > 10 * SAMPLE_CANDIDATES) break
  }
  return false
}

export function plantsIn(planting: Planting, asked: Region): Plant[] {
  const { name, density } = planting.plan
  const region = intersect(intersect(asked, planting.extent()), squareAround(0, 0, MAX_COORDINATE + 1e-6))
  if (density === 0 || !(areaOf(region) > 0)) return []
  const isSurveyed = planting.plan.population.technique === 'points' && !planting.field.paint
  if (!isSurveyed && (region.maxX - region.minX > MAX_SIDE + 1 || region.maxZ - region.minZ > MAX_SIDE + 1))
    throw regionError(name, 'spans more than 10,000 km, and the limit is 5 million plants')
  const expected = isSurveyed ? 0 : areaOf(region) * density * Math.max(1, planting.population.mean)

  const forEachPlant = (visit: SiteVisitor) => {
    let count = 0
    for (const piece of searchPieces(region, expected)) {
      planting.forEachPlant(piece, density, (site, field) => {
        if (++count > MAX_PLANTS) throw tooMany(name, 'more than 5 million')
        visit(site, field)
      })
    }
  }
  // If the estimate cannot tell, a first pass counts the plants without storing them, and throws if there are too many.
  if (expected > MAX_PLANTS / 20 && !isSurelyWithinLimit(planting, region, expected)) forEachPlant(() => {})
  const plants: Plant[] = []
  forEachPlant((site) => plants.push(planting.traits.toPlant(name, site)))
  return plants
}
