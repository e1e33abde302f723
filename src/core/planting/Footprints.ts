import { squareAround, type Region } from '../region'
import type { Site } from '../Site'
import { Discs, isInDisc } from './Discs'
import type { Planting } from './Planting'

/** Searching around one site takes about as long as placing this many plants. */
const SEARCH_COST = 4
/**
 * A search starts with only a few plants, which nearly always suffice where footprints overlap. Each retry looks at
 * this many times more.
 */
const SEARCH_GROWTH = 6

/** Visits the plants of a region whose order is below `limit`. */
export type PlantIterator = (region: Region, limit: number, visit: (site: Site) => void) => void

/**
 * Tests whether a site lies in a footprint of one avoided plant. With many sites to test, it places that plant over the
 * whole region once. With few, it searches around each site, so that a few trees do not cause a whole meadow to be
 * placed. Both ways give the same result.
 */
export class Footprints {
  private all: Discs | undefined
  /** The work, counted in plants, that searches may still do before it is cheaper to place them all. */
  private searchBudget: number

  constructor(
    private readonly planting: Planting,
    private readonly region: Region,
    private readonly forEachPlant: PlantIterator,
  ) {
    this.searchBudget = planting.expectedIn(region, planting.plan.density)
  }

  /** Takes an estimate of the sites to come. If searching around each would exceed the budget, none is searched. */
  expectQueries(count: number): void {
    if (count * SEARCH_COST > this.searchBudget) this.searchBudget = 0
  }

  covers(site: Site): boolean {
    if (this.searchBudget > SEARCH_COST) return this.searchAround(site)
    return (this.all ??= this.placeAll()).covers(site)
  }

  private placeAll(): Discs {
    const { plan, widestFootprint } = this.planting
    const discs = new Discs(Math.max(0.25, widestFootprint))
    this.forEachPlant(this.region, plan.density, (site) => discs.add(site, this.radiusOf(site)))
    return discs
  }

  private searchAround(site: Site): boolean {
    const { planting } = this
    const { density } = planting.plan
    const square = squareAround(site.x, site.z, planting.widestFootprint)
    let isCovered = false
    const visit = (other: Site) => {
      this.searchBudget--
      isCovered ||= isInDisc(site, other.x, other.noiseY, other.z, this.radiusOf(other))
    }
    let limit = 0
    for (let count = SEARCH_GROWTH / 2; !isCovered && limit < density; count *= SEARCH_GROWTH) {
      limit = Math.min(density, count / planting.expectedIn(square, 1))
      this.searchBudget -= SEARCH_COST
      this.forEachPlant(square, limit, visit)
    }
    return isCovered
  }

  private radiusOf(site: Site): number {
    return this.planting.plan.footprint * this.planting.traits.horizontalScale(site)
  }
}
