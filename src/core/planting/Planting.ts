import type { Ground } from '../ground/Ground'
import { hashText } from '../hash'
import type { Assets, PlantPlan } from '../plan/Plan'
import { createPopulation, type Population } from '../populations/Population'
import { areaOf, grow, intersect, type Region } from '../region'
import { Site } from '../Site'
import type { DensityField } from './DensityField'
import { Discs } from './Discs'
import { spanOf, Traits } from './traits'

/** Keeps rounding in a bound from losing a plant. */
const BOUND_SLACK = 1 + 1e-9

export type SiteVisitor = (site: Site, field: DensityField) => void

/** Decides where one named plant stands. */
export class Planting {
  readonly salt: number
  readonly population: Population
  readonly traits: Traits
  /** The largest footprint that one of these plants can have. */
  private readonly widestFootprint: number
  /** Stands for all of the plan but its density and its layers. */
  private readonly key: string
  /** Candidates tried so far. */
  tried = 0

  constructor(
    readonly plan: PlantPlan,
    seed: number,
    private readonly ground: Ground,
    assets: Assets,
    readonly field: DensityField,
    readonly avoided: Planting[],
  ) {
    this.salt = hashText(seed, plan.name)
    this.population = createPopulation(plan, this.salt, ground, assets)
    this.traits = new Traits(plan.traits, this.salt)
    const surveyed = plan.population.technique === 'points' ? plan.population.points : []
    const largest = surveyed.reduce(
      (scale, point) => Math.max(scale, ('scale' in point && point.scale) || 0),
      spanOf(plan.traits.horizontalScale)[1],
    )
    this.widestFootprint = plan.footprint * largest
    const text = JSON.stringify({ ...plan, density: 0, layer: 0 })
    this.key = `${hashText(seed, text)}:${hashText(seed + 1, text)}`
  }

  /** Visits the plants of the region whose order is below `limit`: all of them, when that is the plant's density. */
  sow(region: Region, limit: number, visit: SiteVisitor, heedOthers = true): void {
    const { minSpacing } = this.plan
    const field = this.field.within(grow(region, minSpacing))
    if (!field.own) return
    const footprints = heedOthers ? this.footprintsAround(region) : undefined
    // Rivals count whether or not they are hidden, so that a new road lets no new plant in.
    const rivals = minSpacing > 0 ? new Discs(2 * minSpacing) : undefined
    if (rivals) this.forEachCandidate(grow(region, minSpacing), limit, field, (site) => rivals.add(site, minSpacing))
    this.forEachCandidate(region, limit, field, (site) => {
      if (!field.hides(site) && !footprints?.covers(site) && !rivals?.covers(site, site.order)) visit(site, field)
    })
  }

  /** False only if no plant can stand in the region, at any density. */
  touches(region: Region): boolean {
    const part = this.onGround(region)
    return areaOf(part) > 0 && this.field.touches(part) && this.population.bound(part) > 0
  }

  /** Changes whenever the plants of the region do, except by their own density. */
  signature(region: Region): string {
    const near = grow(region, this.plan.minSpacing)
    const others = this.avoided.map(
      (other) => other.plan.density + other.signature(grow(region, other.widestFootprint)),
    )
    return [this.key, this.ground.signature(near), this.field.within(near).signature(), ...others].join('|')
  }

  private onGround(region: Region): Region {
    return this.ground.bounds
      ? intersect(region, grow(this.ground.bounds, this.population.candidates ? 1e-6 : 0))
      : region
  }

  private footprintsAround(region: Region): Discs | undefined {
    if (this.avoided.length === 0) return undefined
    const discs = new Discs(Math.max(0.25, ...this.avoided.map((other) => other.widestFootprint)))
    for (const other of this.avoided) {
      const { density, footprint } = other.plan
      other.sow(grow(region, other.widestFootprint), density, (site) =>
        discs.add(site, footprint * other.traits.horizontalScale(site)),
      )
    }
    return discs
  }

  private forEachCandidate(whole: Region, limit: number, field: DensityField, visit: (site: Site) => void): void {
    const { ground, population } = this
    const region = this.onGround(whole)
    if (areaOf(region) === 0) return
    const site = new Site()
    const isPlaced = population.candidates !== undefined
    const stretchBound = (part: Region) => (isPlaced ? 1 : ground.stretchBound(part)) * BOUND_SLACK
    const most = limit * stretchBound(region)
    const candidates = population.candidates ?? ground.candidates
    site.noiseY = 0
    candidates({
      salt: this.salt,
      region,
      site,
      ceiling: (part) => (field.touches(part) ? limit * population.bound(part) * stretchBound(part) : 0),
      visit: () => {
        this.tried++
        const share = population.at(site)
        if (site.rank >= most * share) return
        if (!isPlaced) ground.settle(site)
        site.order = site.rank / (share * site.stretch * field.at(site))
        if (site.order < limit) visit(site)
      },
    })
  }
}
