import { Heightfield } from '../../core/ground/Heightfield'
import type { Region } from '../../core/region'
import { clamp, mix, saturate } from '../../core/scalar'
import type { Site } from '../../core/Site'
import type { World } from '../../core/World'
import { sameData } from '../../core/sameData'
import type { SunPlan } from '../ViewPlan'
import { RAY_LENGTH } from './bakedSun'
import { Occluders } from './Occluders'

/** The angular width, in radians, of the soft edge of a hill's shadow. */
const PENUMBRA = 0.04
/** Metres off the ground at which rays start. */
const LIFT = 0.08
/**
 * The metres between the rays that soften an occluder's shadow. This must stay under `LIFT` / √2, so that no ray starts
 * inside a wall.
 */
const SPREAD = 0.055
const MAX_GRID_CELLS = 32

const stepAt = (along: number) => 0.16 * along + 0.5

/** Occluders are cached across worlds, since every dab of a brush makes a new world. */
const occludersByTriangles = new WeakMap<Float32Array, Occluders>()

function occludersOf(world: World, { direction, occluders }: SunPlan): Occluders[] {
  const named = occluders === undefined ? [] : [world.assets.get(occluders) as Float32Array]
  const own = world.ground.mesh ? [world.ground.mesh.triangles] : []
  return [...named, ...own].map((triangles) => {
    if (!sameData(occludersByTriangles.get(triangles)?.toSun, direction))
      occludersByTriangles.set(triangles, new Occluders(triangles, direction))
    return occludersByTriangles.get(triangles)!
  })
}

/** Computes the sunlight and shadows that are baked into one tile. */
export class Sunlight {
  private readonly occluders: Occluders[]
  private readonly cells: number
  /** The share of the sun that the hills let through at each corner of a grid over the tile. NaN until it is needed. */
  private readonly visibility: Float32Array

  constructor(
    private readonly world: World,
    private readonly sun: SunPlan,
    private readonly region: Region,
    private readonly bestSided: boolean,
    /**
     * Whether to cast a ray for each plant. Foliage has few plants in large tiles, where a grid would blur the shadows.
     */
    private readonly isSparse: boolean,
  ) {
    const [low, high] = world.ground.heightSpan(region)
    const slack = 1 + high - low
    this.occluders = sun.shadows
      ? occludersOf(world, sun).filter((set) => set.mayShade(region, low - slack, high + slack))
      : []
    this.cells = clamp(Math.ceil(region.maxX - region.minX), 1, MAX_GRID_CELLS)
    this.visibility = new Float32Array((this.cells + 1) ** 2).fill(NaN)
  }

  get hasOccluders(): boolean {
    return this.occluders.length > 0
  }

  /** Returns how much of the sun is hidden from the site, 0..1. */
  shadeAt(site: Site): number {
    if (!this.sun.shadows) return 0
    const x = site.x + site.normalX * LIFT
    const y = site.y + site.normalY * LIFT
    const z = site.z + site.normalZ * LIFT
    let visibility = this.isSparse ? this.march(site.x, site.z) : this.visibilityPastHills(site)
    for (const set of this.occluders) {
      const blocked =
        Number(set.shades(x + SPREAD, y, z)) +
        Number(set.shades(x - SPREAD, y, z + SPREAD)) +
        Number(set.shades(x - SPREAD, y, z - SPREAD))
      visibility *= 1 - blocked / 3
    }
    return 1 - visibility
  }

  /**
   * Returns the diffuse light, 0..1, on a plant at the site that faces `yaw`. It must match `turfDiffuse` in turf.glsl.
   */
  facingAt(site: Site, yaw: number): number {
    const [x, y, z] = this.sun.direction
    const front = 0.6 * (Math.sin(yaw) * x + Math.cos(yaw) * z)
    const toward = site.normalX * x + site.normalY * y + site.normalZ * z + (this.bestSided ? Math.abs(front) : front)
    return saturate((toward / Math.hypot(1, 0.6) + 0.4) / 1.4)
  }

  private visibilityPastHills({ x, z }: Site): number {
    const { region, cells } = this
    const u = clamp(((x - region.minX) / (region.maxX - region.minX)) * cells, 0, cells - 1e-6)
    const v = clamp(((z - region.minZ) / (region.maxZ - region.minZ)) * cells, 0, cells - 1e-6)
    const i = Math.floor(u)
    const j = Math.floor(v)
    return mix(
      mix(this.corner(i, j), this.corner(i + 1, j), u - i),
      mix(this.corner(i, j + 1), this.corner(i + 1, j + 1), u - i),
      v - j,
    )
  }

  private corner(i: number, j: number): number {
    const { region, cells, visibility } = this
    const at = j * (cells + 1) + i
    if (Number.isNaN(visibility[at]))
      visibility[at] = this.march(mix(region.minX, region.maxX, i / cells), mix(region.minZ, region.maxZ, j / cells))
    return visibility[at]
  }

  private march(x: number, z: number): number {
    const { ground } = this.world
    if (!(ground instanceof Heightfield)) return 1
    const [towardX, rise, towardZ] = this.sun.direction
    const start = heightOn(ground, x, z) + LIFT
    const { bounds } = ground
    let clearance = rise < 0 ? -1 : 1
    let crest = 0
    const probe = (along: number) => {
      const atX = x + towardX * along
      const atZ = z + towardZ * along
      if (bounds && (atX < bounds.minX || atX > bounds.maxX || atZ < bounds.minZ || atZ > bounds.maxZ)) return false
      const own = (start + rise * along - heightOn(ground, atX, atZ)) / along
      if (own < clearance) crest = along
      clearance = Math.min(clearance, own)
      return clearance > -PENUMBRA
    }
    for (let along = 0.7; along < RAY_LENGTH && probe(along);) along += stepAt(along)
    // The top of a sharp ridge can lie between two steps, which would stripe its shadow, so search more finely there.
    for (let reach = stepAt(crest) / 2; crest > 0 && reach > stepAt(crest) / 20 && clearance > -PENUMBRA; reach /= 2) {
      const middle = crest
      probe(Math.max(middle - reach, 0.7))
      probe(Math.min(middle + reach, RAY_LENGTH))
    }
    return saturate(0.5 + clearance / PENUMBRA)
  }
}

/**
 * Interpolates the height bilinearly. That is close enough for a shadow, and unlike `fillSite` it computes no normal.
 */
function heightOn(ground: Heightfield, x: number, z: number): number {
  const { originX, originZ, cellX, cellZ, cellsX, cellsZ } = ground.lattice
  const u = cellsX === null ? (x - originX) / cellX : clamp((x - originX) / cellX, 0, cellsX - 1e-6)
  const v = cellsZ === null ? (z - originZ) / cellZ : clamp((z - originZ) / cellZ, 0, cellsZ - 1e-6)
  const i = Math.floor(u)
  const j = Math.floor(v)
  return mix(
    mix(ground.sample(i, j), ground.sample(i + 1, j), u - i),
    mix(ground.sample(i, j + 1), ground.sample(i + 1, j + 1), u - i),
    v - j,
  )
}
