import type { Site } from '../Site'
import type { SurfaceMesh } from './SurfaceMesh'

/** A face this many metres above the ground or less lies on it, as a path or a deck does. */
const LOW_GAP = 0.25
/** A slab of up to this height, in metres, is a terrace. Anything higher may be a building or a cave. */
const HIGHEST_SLAB = 2.5
/** Faces nearer than this many metres coincide, as the two sides of a sheet do, and neither covers the other. */
const COINCIDENT = 0.0003
/** The relative precision of a surface's vertices. */
const ROUNDING = 3e-7
/** The least Y of the normal of ground that can be paved, of a face that can pave it, and of the top of a slab. */
const LEVEL_GROUND = 0.5
const LEVEL_PAVING = 0.5
const LEVEL_SLAB = 0.9
/** A terrace that is cut into a slope has no wall on its uphill side. */
const LEAST_WALLS = 3
/** The distances at which `roomAt` looks for an edge, in metres. */
const PROBES = [0.5, 0.25, 0.125, 0.0625]

/** Finds where one face of a surface is covered by another, such as a path or a terrace that lies on a lawn. */
export class Paving {
  /** For the triangles that have been asked about: whether each is the top of a slab. */
  private readonly slabTops = new Map<number, boolean>()

  constructor(private readonly mesh: SurfaceMesh) {}

  /** Whether paving lies on the site. Only faces up to `reach` metres above it count. */
  covers({ x, y, z, normalY, triangle }: Site, reach = Infinity): boolean {
    if (normalY < LEVEL_GROUND) return false
    const from = y + COINCIDENT + ROUNDING * Math.abs(y)
    let above = -1
    let aboveHeight = Infinity
    this.mesh.forEachCrossing([x, from, z, x, y + Math.min(reach, HIGHEST_SLAB), z], 1, (point, height) => {
      if (height > aboveHeight || (height === aboveHeight && point.triangle > above) || point.triangle === triangle)
        return
      above = point.triangle
      aboveHeight = height
    })
    if (above < 0) return false
    const up = this.mesh.faceNormal(above, 1)
    if (aboveHeight - y <= LOW_GAP) return Math.abs(up) > LEVEL_PAVING
    // The underside of a bridge or a roof faces down. A face that faces up is seen from within, or is a single sheet.
    if (!(up > LEVEL_SLAB)) return false
    if (!this.slabTops.has(above)) this.slabTops.set(above, this.hasWalls(above))
    return this.slabTops.get(above)!
  }

  /** Estimates the metres from a site to where its ground ends or is paved. Beyond half a metre, it is infinite. */
  roomAt(site: Site): number {
    if (site.normalY < LEVEL_GROUND) return Infinity
    const reach = PROBES.find(
      (step) =>
        this.continuesAt(site, step, 0) &&
        this.continuesAt(site, -step, 0) &&
        this.continuesAt(site, 0, step) &&
        this.continuesAt(site, 0, -step),
    )
    return reach === PROBES[0] ? Infinity : (reach ?? 0)
  }

  /** Whether the topmost face near the site's plane, at this offset from it, is one that the plant grows on. */
  private continuesAt(site: Site, stepX: number, stepZ: number): boolean {
    const x = site.x + stepX
    const z = site.z + stepZ
    const y = site.y - (site.normalX * stepX + site.normalZ * stepZ) / site.normalY
    let top = -Infinity
    let isOwn = false
    this.mesh.forEachCrossing([x, y - LOW_GAP, z, x, y + LOW_GAP, z], 1, ({ triangle }, height) => {
      if (height < top || (height === top && isOwn)) return
      top = height
      isOwn = this.mesh.has(triangle)
    })
    return isOwn
  }

  /** Whether the space just above the ground under a triangle has walls around it that face outward. */
  private hasWalls(triangle: number): boolean {
    const { mesh } = this
    const centre = { triangle, weightB: 1 / 3, weightC: 1 / 3 }
    const [x, top, z] = [0, 1, 2].map((axis) => mesh.read(mesh.positions, centre, 3, axis))
    // Where a slab's underside is all that lies below, that is its floor.
    let floor = -Infinity
    mesh.forEachCrossing([x, top - 2 * HIGHEST_SLAB, z, x, top - LOW_GAP / 2, z], 1, (_, height) => {
      floor = Math.max(floor, height)
    })
    const y = floor > -Infinity ? floor + LOW_GAP / 2 : top - LOW_GAP
    let walls = 0
    for (const axis of [0, 2]) {
      for (const way of [-1, 1]) {
        const line = [x, y, z, x, y, z]
        line[way < 0 ? axis : axis + 3] = way * Infinity
        let nearest = Infinity
        let isWall = false
        mesh.forEachCrossing(line, axis, (point, along) => {
          // Where two slabs touch, the wall that faces away belongs to this one.
          const facesAway = mesh.faceNormal(point.triangle, axis) * way > 0
          const distance = along * way - (facesAway ? COINCIDENT : 0)
          if (distance >= nearest) return
          nearest = distance
          isWall = facesAway
        })
        walls += Number(isWall)
      }
    }
    return walls >= LEAST_WALLS
  }
}
