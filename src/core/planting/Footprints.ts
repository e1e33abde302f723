import { squareAround, type Region } from '../region'
import type { Site } from '../Site'
import { Discs, isInDisc } from './Discs'
import type { Planting } from './Planting'

/** Searching around one site takes about as long as placing this many plants. */
const SEARCH_COST = 4
/** Where footprints overlap, the first few plants nearly always cover a site. Each retry takes this many times more. */
const SEARCH_GROWTH = 6

/** Visits the plants of a region whose order is below `limit`. */
export type Sower = (region: Region, limit: number, visit: (site: Site) => void) => void

/**
 * Tells whether the footprints of one avoided plant cover a site. For many sites it places all of that plant in the
 * region once. For a few it searches around each, so that sparse trees never place a whole meadow. Both give the same.
 */
export class Footprints {
  private all: Discs | undefined
  /** How much more searching may cost, in plants, before placing them all is cheaper. */
  private allowance: number

  constructor(
    private readonly planting: Planting,
    private readonly region: Region,
    private readonly sow: Sower,
  ) {
    this.allowance = planting.expectedIn(region, planting.plan.density)
  }

  /** Spares the searches that would be wasted, if about this many sites are to come. */
  expectQueries(count: number): void {
    if (count * SEARCH_COST > this.allowance) this.allowance = 0
  }

  cover(site: Site): boolean {
    if (this.allowance > SEARCH_COST) return this.searchAround(site)
    return (this.all ??= this.placeAll()).covers(site)
  }

  private placeAll(): Discs {
    const { plan, widestFootprint } = this.planting
    const discs = new Discs(Math.max(0.25, widestFootprint))
    this.sow(this.region, plan.density, (site) => discs.add(site, this.radiusOf(site)))
    return discs
  }

  private searchAround(site: Site): boolean {
    const { planting } = this
    const { density } = planting.plan
    const square = squareAround(site.x, site.z, planting.widestFootprint)
    let isCovered = false
    const visit = (other: Site) => {
      this.allowance--
      isCovered ||= isInDisc(site, other.x, other.noiseY, other.z, this.radiusOf(other))
    }
    let limit = 0
    for (let count = SEARCH_GROWTH / 2; !isCovered && limit < density; count *= SEARCH_GROWTH) {
      limit = Math.min(density, count / planting.expectedIn(square, 1))
      this.allowance -= SEARCH_COST
      this.sow(square, limit, visit)
    }
    return isCovered
  }

  private radiusOf(site: Site): number {
    return this.planting.plan.footprint * this.planting.traits.horizontalScale(site)
  }
}
