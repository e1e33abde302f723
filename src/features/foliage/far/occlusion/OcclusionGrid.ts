import { Vector3 } from 'three'
import type { Bounds, Position } from '../../../../streaming/Bounds'
import type { Planes } from '../../../../streaming/Viewpoint'
import { SLICES } from './crownProfile'

/** A column is a compass direction from the eye, and is this many radians wide. */
export const COLUMN_ANGLE = Math.PI / 128
/** A row is a slope, as rise over run. The rows lie evenly on both sides of the level. */
export const ROWS = 96
export const ROW_SLOPE = 1 / 64
/** A layer holds the trees within a distance of the eye. The distance doubles every few layers. */
export const LAYERS = 16
export const FIRST_LAYER_METRES = 10
export const LAYERS_PER_DOUBLING = 3
export const GRID_REACH = FIRST_LAYER_METRES * 2 ** ((LAYERS - 1) / LAYERS_PER_DOUBLING)
/** The eye and the view's edges are rounded to these metres and columns, so that most frames can keep the grid. */
const EYE_STEP = 0.25
const COLUMN_STEP = 8
/** A view that reaches further than this many radians to a side looks too steeply up or down to gain from a grid. */
const MAX_HALF_ANGLE = 1.4
/** A mesh can cover less than the pictures that its profile comes from, so only this share of that cover counts. */
const TRUSTED_COVER = 0.85
/** This slope stands for straight up. */
export const STEEPEST = 1e4

/** An upright tree. Its position is the bottom of its profile. */
export interface Occluder extends Position {
  radius: number
  height: number
  slices: Float32Array
}

/** A range of slopes from the eye. */
export interface SlopeRange {
  from: number
  to: number
}

const [side, edge, corner] = [new Vector3(), new Vector3(), new Vector3()]

/**
 * Estimates how much can be seen through a wood, in each direction and to each distance. Crowns are full of gaps, so a
 * cell holds the share of its rays that pass the trees, where a depth buffer would say yes or no.
 */
export class OcclusionGrid {
  readonly eye = new Vector3(NaN)
  /** The result of `findHidden`. An end that reaches past the box is `STEEPEST` or its negative. */
  readonly hidden: SlopeRange = { from: 0, to: 0 }
  /** An input of `findHidden`: the largest share of a row that may show through, if it is to count as hidden. */
  tolerance = 0
  isEmpty = true
  columns = 0
  cells = new Float32Array(0)
  private firstColumn = 0
  /** The columns that `measureColumns` found. */
  private left = 0
  private right = 0

  /** Fits the grid to a perspective camera. Returns whether it has moved, and so must be filled again. */
  aim(eye: Position, planes: Planes): boolean {
    const heading = Math.atan2(planes[20], planes[22])
    let left = Infinity
    let right = -Infinity
    // Each edge of the frustum lies in its right or left plane, and in its bottom or top one.
    for (let index = 0; index < 4; index++) {
      corner.crossVectors(side.fromArray(planes, 4 * (index & 1)), edge.fromArray(planes, 8 + 4 * (index >> 1)))
      if (corner.dot(side.fromArray(planes, 20)) < 0) corner.negate()
      const turn = Math.atan2(corner.x, corner.z) - heading
      const angle = turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI))
      left = Math.min(left, angle)
      right = Math.max(right, angle)
    }
    const first = COLUMN_STEP * Math.floor((heading + left) / (COLUMN_STEP * COLUMN_ANGLE))
    const end = COLUMN_STEP * Math.ceil((heading + right) / (COLUMN_STEP * COLUMN_ANGLE))
    const columns = left < right && Math.max(-left, right) < MAX_HALF_ANGLE ? end - first : 0
    corner.set(eye.x, eye.y, eye.z).divideScalar(EYE_STEP).round().multiplyScalar(EYE_STEP)
    if (first === this.firstColumn && columns === this.columns && corner.equals(this.eye)) return false
    this.eye.copy(corner)
    this.firstColumn = first
    this.columns = columns
    return true
  }

  clear(): void {
    this.isEmpty = true
  }

  /** Whether any of a box lies in the grid's directions. */
  overlaps(bounds: Bounds): boolean {
    this.measureColumns(bounds)
    return this.left < this.right
  }

  add({ x, y, z, radius, height, slices }: Occluder): void {
    const { eye, columns } = this
    const distance = Math.sqrt((x - eye.x) ** 2 + (z - eye.z) ** 2)
    // A profile says little about a tree that the eye stands in or looks down on.
    if (distance < radius || distance >= GRID_REACH || y + height < eye.y) return
    const turn = Math.atan2(x - eye.x, z - eye.z) / (2 * Math.PI) - this.middleTurn
    const middle = columns / 2 + ((turn - Math.round(turn)) * 2 * Math.PI) / COLUMN_ANGLE
    const reach = Math.atan(radius / distance) / COLUMN_ANGLE
    if (middle + reach <= 0 || middle - reach >= columns) return
    if (this.isEmpty) this.open()

    const { cells } = this
    const layer = Math.max(Math.ceil(LAYERS_PER_DOUBLING * Math.log2(distance / FIRST_LAYER_METRES)), 0)
    const bottom = (y - eye.y) / (distance * ROW_SLOPE) + (ROWS - 1) / 2
    const span = height / (distance * ROW_SLOPE)
    for (let row = Math.max(Math.ceil(bottom), 0); row < ROWS && row < bottom + span; row++) {
      const slice = 2 * Math.floor((SLICES * (row - bottom)) / span)
      if (slices[slice] === 0) continue
      const opacity = (TRUSTED_COVER * slices[slice + 1]) / slices[slice]
      const from = Math.max(middle - reach * slices[slice], 0)
      const to = Math.min(middle + reach * slices[slice], columns)
      const start = (layer * ROWS + row) * columns
      for (let column = Math.floor(from); column < to; column++)
        cells[start + column] *= 1 - opacity * (Math.min(to, column + 1) - Math.max(from, column))
    }
  }

  /** Call it after the last `add`. It puts each layer behind those that are nearer. */
  finish(): void {
    if (this.isEmpty) return
    const { cells } = this
    const size = ROWS * this.columns
    for (let at = size; at < LAYERS * size; at++) cells[at] *= cells[at - size]
  }

  /**
   * Finds the tallest range of slopes in which nearer trees hide a box from side to side. Returns false if there is none,
   * or if it is too small a part of the box to be worth leaving out. `occlusionGrid.glsl` does the same on the GPU.
   */
  findHidden(bounds: Bounds): boolean {
    if (this.isEmpty) return false
    const { eye, cells, columns, hidden } = this
    const nearest = Math.sqrt(
      Math.max(bounds.minX - eye.x, 0, eye.x - bounds.maxX) ** 2 +
        Math.max(bounds.minZ - eye.z, 0, eye.z - bounds.maxZ) ** 2,
    )
    if (nearest < FIRST_LAYER_METRES || !this.overlaps(bounds)) return false
    const furthest = Math.sqrt(
      Math.max(eye.x - bounds.minX, bounds.maxX - eye.x) ** 2 + Math.max(eye.z - bounds.minZ, bounds.maxZ - eye.z) ** 2,
    )
    const layer = Math.min(Math.floor(LAYERS_PER_DOUBLING * Math.log2(nearest / FIRST_LAYER_METRES)), LAYERS - 1)
    const below = (bounds.low - eye.y) / ((bounds.low < eye.y ? nearest : furthest) * ROW_SLOPE)
    const above = (bounds.high - eye.y) / ((bounds.high > eye.y ? nearest : furthest) * ROW_SLOPE)
    const lowest = Math.floor(below + (ROWS - 1) / 2)
    const highest = Math.ceil(above + (ROWS - 1) / 2)

    const { left, right } = this
    let from = 0
    let to = 0
    for (let row = Math.max(lowest, 0), start = row; row <= highest && row < ROWS; row++) {
      let shown = 0
      let clearest = 0
      for (let column = left; column < right; column++) {
        const cell = cells[(layer * ROWS + row) * columns + column]
        shown += cell
        clearest = Math.max(clearest, cell)
      }
      // A lane through the wood adds little to the mean of a wide box, and yet shows it plainly.
      if (shown > this.tolerance * (right - left) || clearest * clearest > this.tolerance) start = row + 1
      else if (row - start > to - from) {
        from = start
        to = row
      }
    }
    hidden.from = from === lowest ? -STEEPEST : (from - (ROWS - 1) / 2) * ROW_SLOPE
    hidden.to = to === highest ? STEEPEST : (to - (ROWS - 1) / 2) * ROW_SLOPE
    return 5 * (to - from) > highest - lowest
  }

  /** The direction of the grid's middle, in turns. */
  get middleTurn(): number {
    return ((this.firstColumn + this.columns / 2) * COLUMN_ANGLE) / (2 * Math.PI)
  }

  private open(): void {
    const size = LAYERS * ROWS * this.columns
    if (this.cells.length < size) this.cells = new Float32Array(size)
    this.cells.fill(1, 0, size)
    this.isEmpty = false
  }

  private measureColumns({ minX, minZ, maxX, maxZ }: Bounds): void {
    const { eye, columns, middleTurn } = this
    let left = Infinity
    let right = -Infinity
    for (let index = 0; index < 4; index++) {
      const angle = Math.atan2((index & 1 ? maxX : minX) - eye.x, (index & 2 ? maxZ : minZ) - eye.z)
      const turn = angle / (2 * Math.PI) - middleTurn
      const column = columns / 2 + ((turn - Math.round(turn)) * 2 * Math.PI) / COLUMN_ANGLE
      left = Math.min(left, column)
      right = Math.max(right, column)
    }
    this.left = Math.max(Math.floor(left), 0)
    this.right = Math.min(Math.ceil(right), columns)
  }
}
