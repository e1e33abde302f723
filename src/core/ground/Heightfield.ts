import { sculptReader } from '../edits/patches'
import type { Records } from '../edits/Records'
import type { Assets, HeightfieldPlan, Lattice } from '../plan/Plan'
import { nestedGrid, gridCandidateBounds } from '../populations/nestedGrid'
import { grow, type Region } from '../region'
import { clamp, mix } from '../scalar'
import type { Site } from '../Site'
import { cellDiagonal } from './cellDiagonal'
import type { Earthwork } from './Earthwork'
import type { Ground } from './Ground'
import { createSampler, type Sampler } from './Sampler'

/** A cliff has almost unlimited surface for each m² of map, so without this limit it would need as many plants. */
const MAX_STRETCH = 4
/** The cache holds a square of this many vertices a side. Indices wrap around, so distant vertices share a slot. */
const CACHE_SIDE = 128

/** Heights on a lattice, with each cell cut into two triangles from its +X corner to its +Z corner. */
export class Heightfield implements Ground {
  readonly bounds: Region | null
  readonly lattice: Lattice
  readonly candidates = nestedGrid
  readonly boundsOf = gridCandidateBounds
  private readonly sculptAt: ((i: number, j: number) => number) | undefined
  readonly sampler: Sampler
  private readonly vertex = { x: 0.5, z: 0.5, height: 0.5, firmness: 0.5 }
  private readonly minIndex: number
  private readonly maxI: number
  private readonly maxJ: number
  /** Each slot has six numbers: i, j, the height, the slopes along X and Z, and the height before sculpting. */
  private readonly cache = new Float64Array(CACHE_SIDE * CACHE_SIDE * 6).fill(NaN)

  constructor(
    plan: HeightfieldPlan,
    seed: number,
    assets: Assets,
    readonly earthworks: readonly Earthwork[],
    private readonly sculpted?: Records,
  ) {
    const { lattice } = plan
    this.bounds = plan.bounds
    this.lattice = lattice
    this.sculptAt = sculpted && sculptReader(sculpted, lattice)
    this.sampler = createSampler(plan, seed, assets)
    this.minIndex = plan.bounds ? 0 : -Infinity
    this.maxI = lattice.cellsX ?? Infinity
    this.maxJ = lattice.cellsZ ?? Infinity
  }

  /** Returns the height of a vertex of the finest lattice. */
  sample(i: number, j: number): number {
    return this.cache[this.slotOf(i, j) + 2]
  }

  /** Adds `weight` times the X and Z of the vertex's normal to the site's. The normal is scaled so that its Y is 1. */
  addVertexNormal(site: Site, i: number, j: number, weight: number): void {
    const { cache } = this
    const slot = this.slotOf(i, j)
    if (Number.isNaN(cache[slot + 3])) {
      const left = Math.max(i - 1, this.minIndex)
      const right = Math.min(i + 1, this.maxI)
      const near = Math.max(j - 1, this.minIndex)
      const far = Math.min(j + 1, this.maxJ)
      cache[slot + 4] = (this.sample(i, far) - this.sample(i, near)) / ((far - near) * this.lattice.cellZ)
      cache[slot + 3] = (this.sample(right, j) - this.sample(left, j)) / ((right - left) * this.lattice.cellX)
    }
    site.normalX -= cache[slot + 3] * weight
    site.normalZ -= cache[slot + 4] * weight
  }

  locate(site: Site): boolean {
    const { bounds } = this
    if (bounds && !(site.x >= bounds.minX && site.x <= bounds.maxX && site.z >= bounds.minZ && site.z <= bounds.maxZ))
      return false
    this.fillSite(site)
    site.stretch = 1
    return true
  }

  fillSite(site: Site): void {
    const { originX, originZ, cellX, cellZ } = this.lattice
    const x = (site.x - originX) / cellX
    const z = (site.z - originZ) / cellZ
    const i = clamp(Math.floor(x), this.minIndex, this.maxI - 1)
    const j = clamp(Math.floor(z), this.minIndex, this.maxJ - 1)
    // Both triangles are measured from their right-angled corner.
    const far = x - i + (z - j) > 1 ? 1 : 0
    const u = far ? 1 - (x - i) : x - i
    const v = far ? 1 - (z - j) : z - j
    const corner = this.sample(i + far, j + far)
    const riseX = this.sample(i + 1 - far, j + far) - corner
    const riseZ = this.sample(i + far, j + 1 - far) - corner
    site.y = corner + riseX * u + riseZ * v
    site.noiseY = 0
    site.stretch = this.sculpted ? this.triangleStretch(i, j, far) : this.stretchOf(riseX, riseZ)
    site.normalX = site.normalZ = 0
    this.addVertexNormal(site, i + far, j + far, 1 - u - v)
    this.addVertexNormal(site, i + 1 - far, j + far, u)
    this.addVertexNormal(site, i + far, j + 1 - far, v)
    site.setNormal(site.normalX, 1, site.normalZ)
  }

  stretchBound(region: Region, density: number): number {
    const { originX, originZ, cellX, cellZ } = this.lattice
    const minI = clamp(Math.floor((region.minX - originX) / cellX), this.minIndex, this.maxI - 1)
    const minJ = clamp(Math.floor((region.minZ - originZ) / cellZ), this.minIndex, this.maxJ - 1)
    const maxI = clamp(Math.floor((region.maxX - originX) / cellX), this.minIndex, this.maxI - 1)
    const maxJ = clamp(Math.floor((region.maxZ - originZ) / cellZ), this.minIndex, this.maxJ - 1)
    const isWorthSampling = density * cellX * cellZ > 2 && (maxI - minI + 1) * (maxJ - minJ + 1) <= 81
    if (this.sampler.steepest === 0 || !isWorthSampling) {
      const hasBank = this.earthworks.some((earthwork) => earthwork.touches(this.shapingRange(region)))
      const steepest = hasBank ? Infinity : this.sampler.steepest
      return Math.min(this.sampler.maxStretch ?? MAX_STRETCH, Math.sqrt(1 + steepest * steepest))
    }
    let bound = 1
    for (let j = minJ; j <= maxJ; j++) {
      for (let i = minI; i <= maxI; i++)
        bound = Math.max(bound, this.triangleStretch(i, j, 0), this.triangleStretch(i, j, 1))
    }
    return bound
  }

  heightSpan(region: Region): [number, number] {
    const { originX, originZ, cellX, cellZ } = this.lattice
    const heights = []
    for (let index = 0; index < 25; index++) {
      const i = Math.round((mix(region.minX, region.maxX, (index % 5) / 4) - originX) / cellX)
      const j = Math.round((mix(region.minZ, region.maxZ, Math.floor(index / 5) / 4) - originZ) / cellZ)
      heights.push(this.sample(clamp(i, this.minIndex, this.maxI), clamp(j, this.minIndex, this.maxJ)))
    }
    return [Math.min(...heights), Math.max(...heights)]
  }

  signature(region: Region, withSculpting = true): string {
    const shaping = this.earthworks.map((earthwork) => earthwork.signature(this.shapingRange(region))).join('')
    const sculpted = withSculpting ? this.sculpted : undefined
    // A site depends on vertices up to one cell away, and their normals depend on vertices one cell further.
    const sculpting = sculpted?.signature(grow(region, 2 * Math.max(this.lattice.cellX, this.lattice.cellZ)))
    return this.sampler.signature(region) + shaping + (sculpting ?? '')
  }

  /** An earthwork can change the ground in a region only if its bank reaches this larger region. */
  private shapingRange(region: Region): Region {
    // Three distances of one cell add up: from the area to a levelled vertex, from that to a neighbour whose normal it
    // changes, and from the neighbour to the site.
    return grow(region, 3 * cellDiagonal(this.lattice))
  }

  /** Uses the heights from before sculpting, so that sculpting neither adds nor removes plants. */
  private triangleStretch(i: number, j: number, far: number): number {
    const { cache } = this
    const corner = cache[this.slotOf(i + far, j + far) + 5]
    return this.stretchOf(
      cache[this.slotOf(i + 1 - far, j + far) + 5] - corner,
      cache[this.slotOf(i + far, j + 1 - far) + 5] - corner,
    )
  }

  private stretchOf(riseX: number, riseZ: number): number {
    const slopeX = riseX / this.lattice.cellX
    const slopeZ = riseZ / this.lattice.cellZ
    return Math.min(this.sampler.maxStretch ?? MAX_STRETCH, Math.sqrt(1 + slopeX * slopeX + slopeZ * slopeZ))
  }

  private slotOf(i: number, j: number): number {
    const { cache } = this
    const slot = ((j & (CACHE_SIDE - 1)) * CACHE_SIDE + (i & (CACHE_SIDE - 1))) * 6
    if (cache[slot] !== i || cache[slot + 1] !== j) {
      const natural = this.sampler.at(i, j)
      const offset = this.sculptAt?.(i, j)
      cache[slot + 5] = this.shape(natural, i, j)
      cache[slot + 2] = offset ? this.shape(natural + offset, i, j) : cache[slot + 5]
      cache[slot] = i
      cache[slot + 1] = j
      cache[slot + 3] = NaN
    }
    return slot
  }

  /** Returns the height of a vertex after all the earthworks have shaped it. */
  private shape(natural: number, i: number, j: number): number {
    const { earthworks, lattice, vertex } = this
    vertex.x = lattice.originX + i * lattice.cellX
    vertex.z = lattice.originZ + j * lattice.cellZ
    vertex.height = natural
    vertex.firmness = 0
    for (let index = 0; index < earthworks.length; index++) earthworks[index].shape(vertex)
    return vertex.height
  }
}
