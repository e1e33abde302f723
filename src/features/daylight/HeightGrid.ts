import type { Heightfield } from '../../core/ground/Heightfield'
import { clamp } from '../../core/scalar'

/** Samples along each side. */
export const GRID = 256
/** The grid follows the viewer in steps of this many cells. */
const STEP = 16
/**
 * Rows are read this far apart, so that the first few are spread over the grid and soon reveal a change of the ground.
 */
const ROW_STRIDE = 97

/** A coarse copy of the heights around the viewer, read a few rows at a time. */
export class HeightGrid {
  /** The heights in rows. They and the fields below change together, when `revision` does. */
  heights = new Float32Array(GRID * GRID)
  /** The place of the first sample and the distance between samples, in the ground's space. */
  readonly place = { x: 0, z: 0, cellX: 0, cellZ: 0 }
  lowest = 0
  highest = 0
  holdsWholeGround = false
  revision = 0
  /** Whether the rows that are being read are known to differ from `heights`. */
  isOutdated = false
  private ground: Heightfield | undefined
  private waiting: Heightfield | undefined
  private next = new Float32Array(GRID * GRID)
  private readonly shown = { i: 0, j: 0, stride: 0 }
  private readonly wanted = { i: 0, j: 0, stride: 0 }
  private isSameGround = false
  private rowsRead = GRID

  get isReading(): boolean {
    return this.rowsRead < GRID
  }

  /** Reads every height again. The old ones stay until that is done. */
  setGround(ground: Heightfield): void {
    // A ground that changes in every frame must not restart the reading for ever.
    if (this.isReading && this.rowsRead > 0) return void (this.waiting = ground)
    this.ground = ground
    this.isSameGround = false
    this.rowsRead = 0
  }

  /** Centres the grid on the viewer, `span` metres wide, or lays it over the whole ground if that is smaller. */
  follow(viewer: { x: number; z: number }, span: number): void {
    const { wanted } = this
    const { originX, originZ, cellX, cellZ, cellsX, cellsZ } = this.ground!.lattice
    const cells = Math.min(span / Math.min(cellX, cellZ), Math.max(cellsX ?? Infinity, cellsZ ?? Infinity))
    const stride = Math.max(1, Math.ceil(cells / (GRID - 1)))
    const i = firstIndex((viewer.x - originX) / cellX, cellsX, stride)
    const j = firstIndex((viewer.z - originZ) / cellZ, cellsZ, stride)
    if (i === wanted.i && j === wanted.j && stride === wanted.stride) return
    // A fast viewer would restart the reading for ever, so it only does once it is half a grid away.
    const isNear = Math.abs(i - wanted.i) + Math.abs(j - wanted.j) < GRID / 2
    if (this.isReading && this.rowsRead > 0 && stride === wanted.stride && isNear) return
    wanted.i = i
    wanted.j = j
    wanted.stride = stride
    this.rowsRead = 0
    this.isOutdated = true
  }

  /** Reads one more row, and shows the new heights after the last. */
  readRow(): void {
    const { shown, wanted, heights, next } = this
    const ground = this.ground!
    const { cellsX, cellsZ } = ground.lattice
    const row = (this.rowsRead++ * ROW_STRIDE + GRID / 2) % GRID
    const oldRow = row + wanted.j - shown.j
    const canCopy = this.isSameGround && shown.stride === wanted.stride && oldRow >= 0 && oldRow < GRID
    const j = (wanted.j + row) * wanted.stride
    for (let column = 0, at = row * GRID; column < GRID; column++, at++) {
      const oldColumn = column + wanted.i - shown.i
      const i = (wanted.i + column) * wanted.stride
      if (canCopy && oldColumn >= 0 && oldColumn < GRID) next[at] = heights[oldRow * GRID + oldColumn]
      else if (cellsX === null) next[at] = ground.sample(i, j)
      else if (i >= cellsX + wanted.stride || j >= cellsZ! + wanted.stride) next[at] = -Infinity
      else next[at] = ground.sample(Math.min(i, cellsX), Math.min(j, cellsZ!))
      if (next[at] !== heights[at]) this.isOutdated = true
    }
    if (!this.isReading) this.show()
  }

  private show(): void {
    const { next, place, wanted } = this
    const { originX, originZ, cellX, cellZ, cellsX, cellsZ } = this.ground!.lattice
    this.holdsWholeGround = Math.max(cellsX ?? Infinity, cellsZ ?? Infinity) <= wanted.stride * (GRID - 1)
    this.next = this.heights
    this.heights = next
    Object.assign(this.shown, wanted)
    place.cellX = cellX * wanted.stride
    place.cellZ = cellZ * wanted.stride
    place.x = originX + wanted.i * place.cellX
    place.z = originZ + wanted.j * place.cellZ
    let lowest = Infinity
    let highest = -Infinity
    for (let at = 0; at < next.length; at++) {
      if (next[at] < lowest && next[at] > -Infinity) lowest = next[at]
      if (next[at] > highest) highest = next[at]
    }
    this.lowest = lowest
    this.highest = highest
    this.isSameGround = true
    this.revision++
    this.isOutdated = this.waiting !== undefined
    if (this.waiting) this.setGround(this.waiting)
    this.waiting = undefined
  }
}

/** Returns the index of the grid's first sample along one axis, in strides. It keeps to a ground that has an edge. */
function firstIndex(viewerCell: number, cells: number | null, stride: number): number {
  const first = Math.round(viewerCell / stride / STEP) * STEP - GRID / 2
  return cells === null ? first : clamp(first, 0, Math.max(0, Math.ceil(cells / stride) - (GRID - 1)))
}
