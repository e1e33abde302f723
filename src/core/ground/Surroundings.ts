import { memoize } from '../memoize'
import type { Lattice } from '../plan/Plan'
import { grow, type Region } from '../region'
import { clamp } from '../scalar'
import { Site } from '../Site'
import type { PointFunction } from '../userFunction'
import { CachedSpline } from './CachedSpline'
import type { Ground } from './Ground'
import type { Heightfield } from './Heightfield'

/** The mean distance from a node to its eight neighbours, in steps of the grid. */
const RING = 1.2

/**
 * Measures the ground's curvature, by comparing a point's height with the average of the ground about `scale` metres
 * around it.
 */
export class Surroundings {
  /** The average height around each place, for grids whose nodes are 1, 2, 4 and so on cells apart. */
  private readonly averages: CachedSpline[] = []
  private readonly cell: number

  /** `heightAt` takes the column and row of a vertex of the lattice. */
  constructor(
    private readonly lattice: Lattice,
    private readonly heightAt: PointFunction,
    readonly scale: number,
  ) {
    this.cell = Math.max(lattice.cellX, lattice.cellZ)
  }

  /**
   * Returns the metres by which a site lies above its surroundings. It is 0 on any plane. A map whose edges are `blur`
   * metres wide reads a grid no finer than that.
   */
  riseAt(site: Site, blur = 0): number {
    const { originX, originZ, cellX, cellZ } = this.lattice
    const level = this.levelFor(blur)
    const step = 1 << level
    const average = (this.averages[level] ??= this.createAverage(step))
    const rise = site.y - average.at((site.x - originX) / (cellX * step), (site.z - originZ) / (cellZ * step))
    // The grid's step is a power of two and so differs from the scale. In a gully or on a ridge the rise is
    // proportional to the step, so this corrects for it.
    return (rise * this.scale) / (RING * step * this.cell)
  }

  /** Returns the region whose heights decide the rises in this one. */
  around(region: Region, blur: number): Region {
    // Three steps lead to the furthest node, and beyond an edge the ground is mirrored from no further than that.
    return grow(region, 3 * this.cell * (1 << this.levelFor(blur)))
  }

  private levelFor(blur: number): number {
    let level = 0
    while (this.cell * (1 << level) < Math.max(0.6 * this.scale, 0.99 * blur)) level++
    return level
  }

  private createAverage(step: number): CachedSpline {
    const { cellsX, cellsZ } = this.lattice
    const inside = (index: number, cells: number | null) => (cells === null ? index : clamp(index, 0, cells))
    // Beyond an edge the ground is extrapolated along its slope, so that the edge does not count as a crest.
    const extended: PointFunction = (i, j) => {
      const edgeI = inside(i, cellsX)
      const edgeJ = inside(j, cellsZ)
      if (edgeI !== i) return 2 * extended(edgeI, j) - extended(2 * edgeI - i, j)
      return edgeJ === j ? this.heightAt(i, j) : 2 * extended(i, edgeJ) - extended(i, 2 * edgeJ - j)
    }
    const heights = new CachedSpline(128, (i, j) => extended(limit(i * step, cellsX), limit(j * step, cellsZ)))
    return new CachedSpline(128, (i, j) => {
      let sum = 0
      for (let at = 0; at < 9; at++) if (at !== 4) sum += heights.node(i + (at % 3) - 1, j + Math.floor(at / 3) - 1)
      return sum / 8
    })
  }
}

/** Limits the recursion of `extended` on a ground that is far smaller than the scale. */
function limit(index: number, cells: number | null): number {
  return cells === null ? index : clamp(index, -64 * cells, 64 * cells)
}

/** A surface is sampled from above, on a grid of its own. Where a ray misses it, its nearest point is used. */
function aroundSurface(ground: Ground, scale: number): Surroundings {
  const { minX, minZ, maxX, maxZ } = ground.mesh!.bounds
  const [cellsX, cellsZ] = [maxX - minX, maxZ - minZ].map((side) => Math.max(1, Math.ceil((4 * side) / scale)))
  const [cellX, cellZ] = [(maxX - minX) / cellsX || scale / 4, (maxZ - minZ) / cellsZ || scale / 4]
  const site = new Site()
  const heightAt: PointFunction = (i, j) => {
    site.x = minX + i * cellX
    site.z = minZ + j * cellZ
    if (!ground.locate(site)) ground.locate(site, ground.mesh!.positions[1])
    return site.y
  }
  return new Surroundings({ originX: minX, originZ: minZ, cellX, cellZ, cellsX, cellsZ }, heightAt, scale)
}

const known = memoize((_: Ground) => new Map<number, Surroundings>())

/** All the rules with one scale share their surroundings, and so their caches. */
export function surroundingsOf(ground: Ground, scale: number): Surroundings {
  const byScale = known(ground)
  const field = ground as Heightfield
  if (!byScale.has(scale))
    byScale.set(
      scale,
      ground.mesh ? aroundSurface(ground, scale) : new Surroundings(field.lattice, (i, j) => field.sample(i, j), scale),
    )
  return byScale.get(scale)!
}
