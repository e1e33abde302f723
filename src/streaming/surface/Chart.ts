import type { SurfaceGround } from '../../core/ground/SurfaceGround'
import { intersectLine } from '../../core/ground/triangles'
import { clamp } from '../../core/scalar'
import { Site } from '../../core/Site'
import { FINE_TEXELS, type CoverSource } from '../jobs/coverSources'
import type { Steps } from '../jobs/Job'
import type { Corner } from './clipTriangle'

const SIDE = FINE_TEXELS
/** Filtering reads texels up to √2 outside a triangle. */
const MARGIN = 1.5
/** Faces that are within this many texels of each other along the chart's axis can share its texels. */
const SAME_SHEET = 8
/**
 * At the distances from which a tile is seen, the overlay's depth offset may lift it through a face that lies less than
 * this many texels above it.
 */
const UNRESOLVED_GAP = 0.2

/** A lattice of texels in space: the position of its first, and the metres between them along each axis. */
export interface TexelGrid {
  origin: number[]
  step: number[]
}

/** The part of one triangle that lies in a tile. */
export interface Face {
  corners: Corner[]
  polygon: Corner[]
}

/** The first and last column and row of some texels. */
export type TexelRect = [left: number, top: number, right: number, bottom: number]

/** A cover map for faces that can be seen along one axis without hiding each other, such as a lawn or a wall. */
export class Chart {
  readonly faces: Face[] = []
  readonly rect: TexelRect = [SIDE, SIDE, -1, -1]
  /** For each texel, one value for each source. `paint` fills it. */
  values!: Uint8Array
  /** Whether all its texels are equal. */
  isEven = true
  /** The indices of the sources that are above 0 somewhere on it. */
  readonly reached = new Set<number>()
  /** A texel that belongs to some face. */
  sample = -1
  /** For each texel: the nearest triangle or −1, how many texels outside it the texel lies, and its depth there. */
  private readonly triangles = new Int32Array(SIDE * SIDE).fill(-1)
  private readonly gaps = new Float32Array(SIDE * SIDE)
  private readonly depths = new Float64Array(SIDE * SIDE)
  private readonly across: number
  private readonly down: number

  constructor(
    private readonly grid: TexelGrid,
    private readonly axis: number,
  ) {
    this.across = axis === 0 ? 2 : 0
    this.down = axis === 1 ? 2 : 1
  }

  columnOf({ position }: Corner): number {
    return (position[this.across] - this.grid.origin[this.across]) / this.grid.step[this.across]
  }

  rowOf({ position }: Corner): number {
    return (position[this.down] - this.grid.origin[this.down]) / this.grid.step[this.down]
  }

  /** Whether the face has no other face of the chart far above or below it. */
  hasRoomFor(face: Face): boolean {
    const most = SAME_SHEET * Math.max(this.grid.step[this.across], this.grid.step[this.down])
    let hasRoom = true
    this.rasterize(face, (texel, _, depth) => {
      if (this.triangles[texel] >= 0 && Math.abs(depth - this.depths[texel]) > most) hasRoom = false
    })
    return hasRoom
  }

  add(face: Face): void {
    const { triangles, gaps, depths, rect } = this
    this.faces.push(face)
    this.rectOf(face).forEach((edge, side) => (rect[side] = (side < 2 ? Math.min : Math.max)(rect[side], edge)))
    this.rasterize(face, (texel, gap, depth) => {
      if (triangles[texel] >= 0 && (gap > gaps[texel] || (gap === gaps[texel] && depth < depths[texel]))) return
      triangles[texel] = face.corners[0].triangle
      gaps[texel] = gap
      depths[texel] = depth
    })
  }

  /** Reads the sources at every texel that a face needs. */
  *paint(ground: SurfaceGround, sources: CoverSource[]): Steps<void> {
    const { triangles, rect } = this
    const count = sources.length
    const values = (this.values = new Uint8Array(SIDE * SIDE * count))
    const isOpen = new Uint8Array(SIDE * SIDE)
    const site = new Site()
    for (let row = rect[1]; row <= rect[3]; row++) {
      for (let column = rect[0], texel = row * SIDE + column; column <= rect[2]; column++, texel++) {
        if (triangles[texel] < 0) continue
        this.place(site, ground, column, row)
        let sum = 0
        for (let at = 0; at < count; at++)
          sum += values[texel * count + at] = Math.round(Math.min(1, sources[at].at(site)) * 255)
        isOpen[texel] = Number(sum === 0 || !ground.paving.covers(site, UNRESOLVED_GAP * this.grid.step[0]))
      }
      if (row % 4 === 3) yield
    }
    // Under a path that lies too close above for the depth test, the covers are cleared so that they cannot show
    // through. They continue for one texel under its edge, where the path hides their blur.
    const isNearOpen = (texel: number) =>
      isOpen[texel] === 1 ||
      (texel % SIDE > 0 && isOpen[texel - 1] === 1) ||
      (texel % SIDE < SIDE - 1 && isOpen[texel + 1] === 1)
    for (let texel = 0; texel < SIDE * SIDE; texel++) {
      if (triangles[texel] < 0) continue
      const isPaved = !isNearOpen(texel) && !isNearOpen(texel - SIDE) && !isNearOpen(texel + SIDE)
      if (this.sample < 0) this.sample = texel
      for (let at = 0; at < count; at++) {
        if (isPaved) values[texel * count + at] = 0
        this.isEven &&= values[texel * count + at] === values[this.sample * count + at]
        if (values[texel * count + at] > 0) this.reached.add(at)
      }
    }
  }

  /** Whether any source reaches the face. */
  covers(face: Face): boolean {
    if (this.isEven) return this.reached.size > 0
    const [left, top, right, bottom] = this.rectOf(face)
    const count = this.values.length / (SIDE * SIDE)
    for (let row = top; row <= bottom; row++)
      for (let at = (row * SIDE + left) * count; at < (row * SIDE + right + 1) * count; at++)
        if (this.values[at] > 0) return true
    return false
  }

  /** Moves the site to a texel. It may lie outside its triangle, whose nearest edge then gives the attributes. */
  private place(site: Site, ground: SurfaceGround, column: number, row: number): void {
    const { across, down, grid } = this
    const position = [0, 0, 0]
    position[across] = grid.origin[across] + column * grid.step[across]
    position[down] = grid.origin[down] + row * grid.step[down]
    position[this.axis] = this.depths[row * SIDE + column]
    site.triangle = this.triangles[row * SIDE + column]
    intersectLine(ground.mesh, site, position, this.axis)
    const weightB = Math.max(site.weightB, 0)
    const weightC = Math.max(site.weightC, 0)
    const sum = weightB + weightC + Math.max(1 - site.weightB - site.weightC, 0)
    site.weightB = weightB / sum
    site.weightC = weightC / sum
    site.x = position[0]
    site.y = site.noiseY = position[1]
    site.z = position[2]
    ground.fillSite(site)
  }

  private rectOf({ polygon }: Face): TexelRect {
    const rect: TexelRect = [SIDE, SIDE, -1, -1]
    for (const corner of polygon) {
      const column = clamp(this.columnOf(corner), 0, SIDE - 1)
      const row = clamp(this.rowOf(corner), 0, SIDE - 1)
      rect[0] = Math.min(rect[0], Math.floor(column))
      rect[1] = Math.min(rect[1], Math.floor(row))
      rect[2] = Math.max(rect[2], Math.ceil(column))
      rect[3] = Math.max(rect[3], Math.ceil(row))
    }
    return rect
  }

  /** Visits the texels in and just around a face, with their distance from it and the face's depth there. */
  private rasterize(face: Face, visit: (texel: number, gap: number, depth: number) => void): void {
    const [a, b, c] = face.corners
    const fromU = this.columnOf(a)
    const fromV = this.rowOf(a)
    const bu = this.columnOf(b) - fromU
    const bv = this.rowOf(b) - fromV
    const cu = this.columnOf(c) - fromU
    const cv = this.rowOf(c) - fromV
    const cross = bu * cv - bv * cu
    // A corner's weight, times its height over the opposite edge, is the distance inside that edge.
    const heightOver = (u: number, v: number) => Math.abs(cross) / Math.sqrt(u * u + v * v)
    const heightA = heightOver(cu - bu, cv - bv)
    const heightB = heightOver(cu, cv)
    const heightC = heightOver(bu, bv)
    const [depthA, depthB, depthC] = face.corners.map(({ position }) => position[this.axis])
    const [left, top, right, bottom] = this.rectOf(face)
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const weightB = ((column - fromU) * cv - (row - fromV) * cu) / cross
        const weightC = (bu * (row - fromV) - bv * (column - fromU)) / cross
        const gap = Math.max(0, (weightB + weightC - 1) * heightA, -weightB * heightB, -weightC * heightC)
        if (gap < MARGIN)
          visit(row * SIDE + column, gap, depthA + (depthB - depthA) * weightB + (depthC - depthA) * weightC)
      }
    }
  }
}
