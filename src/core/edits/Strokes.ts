import { EVERYWHERE, gridCell, grow, type Region } from '../region'
import { clamp, mix } from '../scalar'
import type { Site } from '../Site'
import type { Records } from './Records'
import { Segment, weightAt } from './segments'

/** Consecutive queries are usually close together, so the segments near one cell of this many metres are cached. */
const CELL = 4
/** Blending stops once the strokes above let less than this share through. */
const OPAQUE = 1e-6

/** The strokes of one channel, laid over each other in the order in which they were made. */
export class Strokes {
  /** Set by `blend`: the weighted sum of the strokes' four values. */
  readonly painted = new Float64Array(4)
  /** Set by `blend`: the share that no erasing stroke has removed. */
  private unerased = 1
  private near: Float64Array[] = []
  private cellI = NaN
  private cellJ = NaN
  private cellBlur = NaN

  constructor(
    private readonly records: Records,
    private readonly region = EVERYWHERE,
  ) {}

  get bounds(): Region {
    return this.records.bounds
  }

  touches(region: Region): boolean {
    return this.records.touches(region)
  }

  /** Returns the same strokes with a signature for this region only, or undefined if no stroke reaches it. */
  within(region: Region): Strokes | undefined {
    return this.touches(region) ? new Strokes(this.records, region) : undefined
  }

  signature(region = this.region): string {
    return this.records.signature(region)
  }

  /**
   * Fills `painted`, and returns the share of the unpainted value that shows through. With `readsErasing`, it looks
   * under opaque strokes too, so that `unerased` is complete.
   */
  blend(site: Site, blur = 0, readsErasing = false): number {
    const near = this.segmentsNear(site, blur)
    const { painted } = this
    painted[0] = painted[1] = painted[2] = painted[3] = 0
    let kept = (this.unerased = 1)
    let weight = 0
    for (let index = 0; index < near.length; index++) {
      const segment = near[index]
      weight = Math.max(weight, weightAt(segment, site, blur))
      // A stroke counts once, however many of its segments pass here.
      if (weight === 0 || (index + 1 < near.length && near[index + 1][Segment.serial] === segment[Segment.serial]))
        continue
      for (let part = 0; part < 4; part++) painted[part] += kept * weight * segment[Segment.value + part]
      if (segment[Segment.value] === 0) this.unerased *= 1 - weight
      kept *= 1 - weight
      weight = 0
      if (kept < OPAQUE && (!readsErasing || this.unerased < OPAQUE)) break
    }
    return kept
  }

  /**
   * Applies the strokes to a coverage or a share of a density. Where clusters overlap the share exceeds 1, and a stroke
   * that adds must not lower it.
   */
  share(site: Site, unpainted: number, blur = 0): number {
    const kept = this.blend(site, blur, unpainted > 1)
    if (kept === 1) return unpainted
    return Math.min(1, Math.min(1, unpainted) * kept + this.painted[0]) + Math.max(0, unpainted - 1) * this.unerased
  }

  /**
   * Estimates how many metres the site lies inside an edge, after painting. `unpainted` is that distance before
   * painting, and `excess` is the painted share minus its value at the edge.
   */
  depthAt(site: Site, unpainted: number, excess: number): number {
    const kept = this.blend(site)
    return kept === 1 ? unpainted : mix(clamp(3 * excess, -1, 1), clamp(unpainted, -1, 1), kept * kept * kept)
  }

  /** Returns the segments near a site, newest first. */
  private segmentsNear({ x, z }: Site, blur: number): Float64Array[] {
    const size = Math.max(CELL, 8 * blur)
    const i = Math.floor(x / size)
    const j = Math.floor(z / size)
    if (i === this.cellI && j === this.cellJ && blur === this.cellBlur) return this.near
    this.cellI = i
    this.cellJ = j
    this.cellBlur = blur
    const near: Float64Array[] = []
    this.records.forEach(grow(gridCell(i, j, size), blur / 2), (segment) => near.push(segment))
    return (this.near = near.sort((a, b) => b[Segment.serial] - a[Segment.serial]))
  }
}
