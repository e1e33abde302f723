import type { Ground } from '../ground/Ground'
import { hashText } from '../hash'
import type { Assets, PlantPlan } from '../plan/Plan'
import { createPopulation, type Population } from '../populations/Population'
import { areaOf, EVERYWHERE, grow, intersect, type Region } from '../region'
import { Site } from '../Site'
import type { DensityField } from './DensityField'
import { Discs } from './Discs'
import { Traits, widestFootprint } from './traits'

/** Keeps rounding in a bound from losing a plant. */
const BOUND_SLACK = 1 + 1e-9
/** Metres by which a region grows to hold what lies exactly on its maximum edges. */
const RIM = 1e-6

export type SiteVisitor = (site: Site, field: DensityField) => void

/** Decides where one named plant stands. */
export class Planting {
  readonly salt: number
  readonly population: Population
  readonly traits: Traits
  /** Candidates tried so far. */
  tried = 0
  private readonly widestFootprint: number
  /** All that it avoids, directly or not, with the metres around a region in which each matters. The avoided come first. */
  private readonly obstacles = new Map<Planting, number>()
  /** Stands for all of the plan but its density and its layers. */
  private key: string | undefined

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
    this.widestFootprint = widestFootprint(plan)
    for (const other of avoided) {
      for (const [obstacle, margin] of [...other.obstacles, [other, 0] as const])
        this.obstacles.set(obstacle, Math.max(margin + other.widestFootprint, this.obstacles.get(obstacle) ?? 0))
    }
  }

  /** Visits the plants of the region whose order is below `limit`: all of them, when that is the plant's density. */
  sow(region: Region, limit: number, visit: SiteVisitor): void {
    if (this.obstacles.size > 0 && !this.touches(region)) return
    const footprints = new Map<Planting, Discs>()
    for (const [other, margin] of this.obstacles) {
      const discs = new Discs(Math.max(0.25, other.widestFootprint))
      other.sowAmong(footprints, grow(region, margin), other.plan.density, (site) =>
        discs.add(site, other.plan.footprint * other.traits.horizontalScale(site)),
      )
      footprints.set(other, discs)
    }
    this.sowAmong(footprints, region, limit, visit)
  }

  /** Like `sow`, as if there were no `avoid` and no `minSpacing`. */
  sowAlone(region: Region, limit: number, visit: (site: Site) => void): void {
    const field = this.field.within(region)
    this.forEachCandidate(region, limit, field, (site) => field.hides(site) || visit(site))
  }

  /** False only if no plant can stand in the region, at any density. */
  touches(region: Region): boolean {
    const part = this.onGround(region)
    return areaOf(part) > 0 && this.shareBound(this.field, part) > 0
  }

  /** No plant stands outside. */
  extent(): Region {
    return this.onGround(grow(intersect(this.field.extent(), this.population.extent?.() ?? EVERYWHERE), RIM))
  }

  /** Changes whenever the plants of the region do, except by their own density. */
  signature(region: Region): string {
    let signature = this.ownSignature(region)
    if (!signature) return 'bare'
    for (const [other, margin] of this.obstacles) {
      const theirs = other.ownSignature(grow(region, margin))
      if (theirs) signature += `|${other.plan.density}|${theirs}`
    }
    return signature
  }

  private ownSignature(region: Region): string {
    const near = grow(region, this.plan.minSpacing)
    const field = this.field.within(near)
    if (!field.own) return ''
    if (!this.key) {
      const text = JSON.stringify({ ...this.plan, density: 0, layer: 0 })
      this.key = `${hashText(this.salt, text)}:${hashText(this.salt + 1, text)}`
    }
    return [this.key, this.ground.signature(near), field.signature()].join('|')
  }

  private sowAmong(footprints: Map<Planting, Discs>, region: Region, limit: number, visit: SiteVisitor): void {
    const { minSpacing } = this.plan
    const near = grow(region, minSpacing)
    const field = this.field.within(near)
    const taken = this.avoided.map((other) => footprints.get(other)!)
    // Rivals count whether or not they are hidden, so that a new road lets no new plant in.
    const rivals = minSpacing > 0 ? new Discs(2 * minSpacing) : undefined
    if (rivals) this.forEachCandidate(near, limit, field, (site) => rivals.add(site, minSpacing))
    this.forEachCandidate(region, limit, field, (site) => {
      if (field.hides(site) || rivals?.covers(site, site.order)) return
      for (const discs of taken) if (discs.covers(site)) return
      visit(site, field)
    })
  }

  private onGround(region: Region): Region {
    return this.ground.bounds
      ? intersect(region, grow(this.ground.bounds, this.population.candidates ? RIM : 0))
      : region
  }

  /** At least the share of its density that the plant has anywhere in the region. */
  private shareBound(field: DensityField, region: Region): number {
    return field.touches(region) ? this.population.bound(region) : 0
  }

  private forEachCandidate(whole: Region, limit: number, field: DensityField, visit: (site: Site) => void): void {
    const { ground, population } = this
    const region = this.onGround(whole)
    if (!field.own || areaOf(region) === 0) return
    const site = new Site()
    const isPlaced = population.candidates !== undefined
    const ceilingFor = (part: Region, density: number) =>
      density && density * (isPlaced ? 1 : ground.stretchBound(part, density)) * BOUND_SLACK
    const most = ceilingFor(region, limit)
    const candidates = population.candidates ?? ground.candidates
    site.noiseY = 0
    candidates({
      salt: this.salt,
      region,
      site,
      ceiling: (part) => ceilingFor(part, limit * this.shareBound(field, part)),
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
