import type { PaintedLook } from '../edits/PaintedLook'
import type { Records } from '../edits/Records'
import { removedIn } from '../edits/removals'
import type { Ground } from '../ground/Ground'
import { hashText } from '../hash'
import type { Assets, PlantPlan } from '../plan/Plan'
import type { CandidateId, Candidates } from '../populations/Candidates'
import { createPopulation, type Population } from '../populations/Population'
import { areaOf, EVERYWHERE, grow, intersect, NOWHERE, union, type Region } from '../region'
import { Site } from '../Site'
import type { DensityField } from './DensityField'
import { Discs } from './Discs'
import { Footprints, type Sower } from './Footprints'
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
  readonly widestFootprint: number
  /** Every plant that it avoids, directly or through another, with the metres around a region in which that one matters. */
  private readonly obstacles = new Map<Planting, number>()
  /** A hash of the plan, without its density and its layer. */
  private key: string | undefined

  constructor(
    readonly plan: PlantPlan,
    seed: number,
    private readonly ground: Ground,
    assets: Assets,
    readonly field: DensityField,
    readonly avoided: Planting[],
    readonly look: PaintedLook,
    private readonly removals: Records | undefined,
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

  /** False if a mask or the population may leave far fewer plants than `density` says, in any place. */
  get isEven(): boolean {
    const { technique } = this.plan.population
    return (technique === 'grid' || technique === 'rows') && !this.field.mask && !this.field.own?.mask
  }

  /** Visits the plants of the region whose order is below `limit`: all of them, when that is the plant's density. */
  sow(region: Region, limit: number, visit: SiteVisitor): void {
    if (this.obstacles.size > 0 && !this.touches(region)) return
    const footprints = new Map<Planting, Footprints>()
    for (const [other, margin] of this.obstacles) {
      const sow: Sower = (part, limit, visit) => other.sowAmong(footprints, part, limit, visit)
      footprints.set(other, new Footprints(other, grow(region, margin), sow))
    }
    this.sowAmong(footprints, region, limit, visit)
  }

  /** About how many plants the region has below that order, before layers and masks thin them. */
  expectedIn(region: Region, limit: number): number {
    return areaOf(this.onGround(region)) * limit * this.population.mean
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
    const unpainted = intersect(this.field.extent(), this.population.extent?.() ?? EVERYWHERE)
    return this.onGround(
      grow(union(areaOf(grow(unpainted, RIM)) > 0 ? unpainted : NOWHERE, this.field.paint?.bounds ?? NOWHERE), RIM),
    )
  }

  /** A tiny square around the candidate of this id; nothing if the population has no such candidate. */
  whereIs(id: CandidateId): Region | undefined {
    return id[0] < 0 ? this.population.whereIs?.(id, this.salt) : this.ground.whereIs(this.salt, id)
  }

  /** Changes whenever the plants of the region do, except by their own density. */
  signature(region: Region): string {
    let signature = this.ownSignature(region)
    if (!signature) return 'bare'
    signature += this.look.signature(region)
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
    const density = field.paint && this.plan.minSpacing > 0 ? this.plan.density : ''
    return [
      this.key,
      this.ground.signature(near),
      field.signature(),
      density,
      this.removals?.signature(region) ?? '',
    ].join('|')
  }

  private sowAmong(footprints: Map<Planting, Footprints>, region: Region, limit: number, visit: SiteVisitor): void {
    const { minSpacing } = this.plan
    const near = grow(region, minSpacing)
    const field = this.field.within(near)
    const taken = this.avoided.map((other) => footprints.get(other)!)
    for (const each of taken) each.expectQueries(this.expectedIn(region, limit))
    const isRemoved = this.removals && removedIn(this.removals, region)
    const neighbours = minSpacing > 0 ? new Discs(2 * minSpacing) : undefined
    // Neighbours count even when they are hidden, erased or removed, so that no edit lets another plant in.
    if (neighbours && field.paint) {
      this.forEachCandidate(
        near,
        this.plan.density,
        field,
        (site) => neighbours.add(site, minSpacing, this.spacingOrder(site, field)),
        true,
      )
    } else if (neighbours) this.forEachCandidate(near, limit, field, (site) => neighbours.add(site, minSpacing))
    this.forEachCandidate(region, limit, field, (site) => {
      if (field.hides(site) || isRemoved?.(site)) return
      if (neighbours?.covers(site, field.paint ? this.spacingOrder(site, field) : site.order)) return
      for (const each of taken) if (each.cover(site)) return
      visit(site, field)
    })
  }

  /**
   * Of two plants within `minSpacing`, the one for which this is lower stays. It is the order without paint, and a plant
   * that only paint put there comes after all others, so that it displaces none.
   */
  private spacingOrder(site: Site, field: DensityField): number {
    const order = site.rank / (site.stretch * field.unpaintedAt(site, this.population.at(site)))
    return order < this.plan.density ? order : this.plan.density + site.rank
  }

  private onGround(region: Region): Region {
    return this.ground.bounds
      ? intersect(region, grow(this.ground.bounds, this.population.candidates ? RIM : 0))
      : region
  }

  /** At least the share of its density that the plant has anywhere in the region. */
  private shareBound(field: DensityField, region: Region): number {
    const bound = field.touches(region) ? this.population.bound(region) : 0
    return bound < 1 && field.paint?.touches(region) ? 1 : bound
  }

  private forEachCandidate(
    whole: Region,
    limit: number,
    field: DensityField,
    visit: (site: Site) => void,
    withErased = false,
  ): void {
    const { ground, population, salt } = this
    const { paint } = field
    const region = this.onGround(whole)
    if (!field.own || areaOf(region) === 0) return

    const search = (candidates: Candidates, shareAt: Population['at'], bound: Population['bound']) => {
      const site = new Site()
      const isPlaced = candidates !== ground.candidates
      const ceilingFor = (part: Region, density: number) =>
        density && density * (isPlaced ? 1 : ground.stretchBound(part, density)) * BOUND_SLACK
      const most = ceilingFor(region, limit)
      site.noiseY = 0
      candidates({
        salt,
        region,
        site,
        ceiling: (part) => ceilingFor(part, limit * bound(part)),
        visit: () => {
          this.tried++
          const share = shareAt(site)
          if (site.rank >= most * (paint ? Math.max(1, share) : share)) return
          if (!isPlaced) ground.settle(site)
          const painted = field.at(site, share)
          site.order =
            site.rank / (site.stretch * (withErased ? Math.max(painted, field.unpaintedAt(site, share)) : painted))
          if (site.order < limit) visit(site)
        },
      })
    }

    search(population.candidates ?? ground.candidates, population.at, (part) => this.shareBound(field, part))
    // Surveyed points have no spare candidates, so paint takes the ground's.
    if (paint && this.plan.population.technique === 'points')
      search(ground.candidates, population.at, (part) => (paint.touches(part) ? 1 : 0))
  }
}
