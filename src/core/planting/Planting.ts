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
import { Footprints, type PlantIterator } from './Footprints'
import { Traits, widestFootprint } from './traits'

/** Upper bounds are multiplied by this, so that a rounding error in one cannot drop a plant. */
const BOUND_SLACK = 1 + 1e-9
/** A region excludes its maximum edges, so it is grown by this many metres to include points exactly on them. */
const EDGE_EPSILON = 1e-6

export type SiteVisitor = (site: Site, field: DensityField) => void

/** Decides where one named plant stands. */
export class Planting {
  readonly salt: number
  readonly population: Population
  readonly traits: Traits
  /** Counts the candidates that have been tested, as a measure of work. */
  tried = 0
  readonly widestFootprint: number
  /**
   * Every plant that this one avoids, directly or through another. The value is the margin, in metres, around a region
   * within which that plant can affect it.
   */
  private readonly obstacles = new Map<Planting, number>()
  /** A hash of the plan, without its density, its layer and its areas, which each region compares for itself. */
  private key: string | undefined

  constructor(
    readonly plan: PlantPlan,
    seed: number,
    readonly ground: Ground,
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

  /**
   * Whether the plant has about its full `density` wherever it grows. A mask or a patchy population may leave far less.
   */
  get isEven(): boolean {
    const { technique } = this.plan.population
    return (technique === 'grid' || technique === 'rows') && !this.field.limits?.mask && !this.field.own?.mask
  }

  /**
   * Visits the region's plants whose order is below `limit`. Pass the plant's density to visit all of them. `rankLimit`
   * thins only the places that have more plants per m² than that.
   */
  forEachPlant(region: Region, limit: number, visit: SiteVisitor, rankLimit = Infinity): void {
    if (this.obstacles.size > 0 && !this.touches(region)) return
    const footprints = new Map<Planting, Footprints>()
    for (const [other, margin] of this.obstacles) {
      const forEachPlant: PlantIterator = (part, limit, visit) =>
        other.forEachPlantAvoiding(footprints, part, limit, visit)
      footprints.set(other, new Footprints(other, grow(region, margin), forEachPlant))
    }
    this.forEachPlantAvoiding(footprints, region, limit, visit, rankLimit)
  }

  /** Estimates how many of the region's plants have an order below `limit`, before layers and masks thin them. */
  expectedIn(region: Region, limit: number): number {
    return areaOf(this.onGround(region)) * limit * this.population.mean
  }

  /** Like `forEachPlant`, but ignores `avoid` and `minSpacing`. */
  forEachPlantIgnoringNeighbours(region: Region, limit: number, visit: (site: Site) => void): void {
    const field = this.field.within(region)
    this.forEachCandidate(region, limit, field, (site) => this.isHidden(site, field) || visit(site))
  }

  /** False only if no plant can stand in the region, at any density. */
  touches(region: Region): boolean {
    const part = this.onGround(region)
    return areaOf(part) > 0 && this.shareBound(this.field, part) > 0
  }

  /** Returns a region that contains every plant. */
  extent(): Region {
    const unpainted = intersect(this.field.extent(), this.population.extent?.() ?? EVERYWHERE)
    return this.onGround(
      grow(
        union(areaOf(grow(unpainted, EDGE_EPSILON)) > 0 ? unpainted : NOWHERE, this.field.paint?.bounds ?? NOWHERE),
        EDGE_EPSILON,
      ),
    )
  }

  /** Returns a tiny square around the candidate with this id, or undefined if the population has none. */
  boundsOf(id: CandidateId): Region | undefined {
    return id[0] < 0 ? this.population.boundsOf?.(id, this.salt) : this.ground.boundsOf(this.salt, id)
  }

  /**
   * Returns a string that changes whenever the region's plants do. Their own density is left out, since a tile can
   * serve a lower one by drawing fewer plants.
   */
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
      const text = JSON.stringify({ ...this.plan, density: 0, layer: 0, areas: 0 })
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

  private forEachPlantAvoiding(
    footprints: Map<Planting, Footprints>,
    region: Region,
    limit: number,
    visit: SiteVisitor,
    rankLimit = Infinity,
  ): void {
    const { minSpacing } = this.plan
    const near = grow(region, minSpacing)
    const field = this.field.within(near)
    const avoidedFootprints = this.avoided.map((other) => footprints.get(other)!)
    for (const each of avoidedFootprints) each.expectQueries(this.expectedIn(region, Math.min(limit, rankLimit)))
    const isRemoved = this.removals && removedIn(this.removals, region)
    const neighbours = minSpacing > 0 ? new Discs(2 * minSpacing) : undefined
    // Neighbours count even when they are hidden, erased or removed, so that no edit lets another plant in.
    if (neighbours && field.paint) {
      this.forEachCandidate(
        near,
        this.plan.density,
        field,
        (site) => neighbours.add(site, minSpacing, this.spacingOrder(site, field)),
        Infinity,
        true,
      )
    } else if (neighbours) {
      // A neighbour can displace a plant of lower rank only where the density field changes sharply between the two.
      this.forEachCandidate(near, limit, field, (site) => neighbours.add(site, minSpacing), 1.5 * rankLimit)
    }
    this.forEachCandidate(
      region,
      limit,
      field,
      (site) => {
        if (this.isHidden(site, field) || isRemoved?.(site)) return
        if (neighbours?.covers(site, field.paint ? this.spacingOrder(site, field) : site.order)) return
        for (const each of avoidedFootprints) if (each.covers(site)) return
        visit(site, field)
      },
      rankLimit,
    )
  }

  /**
   * When two plants are within `minSpacing`, the one with the lower value stays. The value is the plant's order without
   * any paint. A plant that exists only because of paint comes last, so that it displaces no other.
   */
  private spacingOrder(site: Site, field: DensityField): number {
    const order = site.rank / (site.stretch * field.unpaintedAt(site, this.population.at(site)))
    return order < this.plan.density ? order : this.plan.density + site.rank
  }

  private isHidden(site: Site, field: DensityField): boolean {
    return field.hides(site) || this.ground.paving?.covers(site) === true
  }

  private onGround(region: Region): Region {
    return this.ground.bounds
      ? intersect(region, grow(this.ground.bounds, this.population.candidates ? EDGE_EPSILON : 0))
      : region
  }

  /** Returns an upper bound on the share of its density that the plant has in the region. */
  private shareBound(field: DensityField, region: Region): number {
    const bound = field.touches(region) ? this.population.bound(region) : 0
    return bound < 1 && field.paint?.touches(region) ? 1 : bound
  }

  private forEachCandidate(
    whole: Region,
    limit: number,
    field: DensityField,
    visit: (site: Site) => void,
    rankLimit = Infinity,
    withErased = false,
  ): void {
    const { ground, population, salt } = this
    const { paint } = field
    const region = this.onGround(whole)
    if (!field.own || areaOf(region) === 0) return

    const search = (candidates: Candidates, shareAt: Population['at'], bound: Population['bound']) => {
      const site = new Site()
      const isPlaced = candidates !== ground.candidates
      const maxRankFor = (part: Region, density: number) =>
        density && density * (isPlaced ? 1 : ground.stretchBound(part, density)) * BOUND_SLACK
      const most = maxRankFor(region, limit)
      site.noiseY = 0
      candidates({
        salt,
        region,
        site,
        maxRank: (part) => maxRankFor(part, Math.min(limit * bound(part), rankLimit)),
        visit: () => {
          this.tried++
          const share = shareAt(site)
          if (site.rank >= most * (paint ? Math.max(1, share) : share)) return
          if (!isPlaced) ground.fillSite(site)
          const painted = field.at(site, share)
          site.order =
            site.rank / (site.stretch * (withErased ? Math.max(painted, field.unpaintedAt(site, share)) : painted))
          if (site.order < limit && site.rank < rankLimit * site.stretch) visit(site)
        },
      })
    }

    search(population.candidates ?? ground.candidates, population.at, (part) => this.shareBound(field, part))
    // Every surveyed point is planted already, so painted plants are chosen from the ground's own candidates.
    if (paint && this.plan.population.technique === 'points')
      search(ground.candidates, population.at, (part) => (paint.touches(part) ? 1 : 0))
  }
}
