import { hash2 } from '../hash'
import type { Site } from '../Site'

/**
 * On a surface the test is against a sphere, so that a plant on one floor does not block the floors above and below.
 */
export function isInDisc(site: Site, x: number, y: number, z: number, radius: number): boolean {
  const dx = x - site.x
  const dy = y - site.noiseY
  const dz = z - site.z
  return dx * dx + dy * dy + dz * dz < radius * radius
}

/** Discs around plants, in a spatial hash. */
export class Discs {
  /** Each cell has five numbers for every disc that overlaps it: x, y, z, radius and order. */
  private readonly cells = new Map<number, number[]>()

  constructor(private readonly cellSize: number) {}

  add(site: Site, radius: number, order = site.order): void {
    const { x, z } = site
    for (let j = this.cellOf(z - radius); j <= this.cellOf(z + radius); j++) {
      for (let i = this.cellOf(x - radius); i <= this.cellOf(x + radius); i++) {
        const key = hash2(0, i, j)
        if (!this.cells.has(key)) this.cells.set(key, [])
        this.cells.get(key)!.push(x, site.noiseY, z, radius, order)
      }
    }
  }

  /** Whether the site is in a disc whose order is below `order`. */
  covers(site: Site, order = Infinity): boolean {
    const discs = this.cells.get(hash2(0, this.cellOf(site.x), this.cellOf(site.z)))
    if (!discs) return false
    for (let at = 0; at < discs.length; at += 5) {
      if (discs[at + 4] < order && isInDisc(site, discs[at], discs[at + 1], discs[at + 2], discs[at + 3])) return true
    }
    return false
  }

  private cellOf(coordinate: number): number {
    return Math.floor(coordinate / this.cellSize)
  }
}
