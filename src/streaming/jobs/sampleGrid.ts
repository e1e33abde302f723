import type { Heightfield } from '../../core/ground/Heightfield'
import { clamp } from '../../core/scalar'
import { heightOnGrid, type GroundGrid } from './groundGrid'
import type { Steps } from './Job'

/** Differences in height below this many metres count as rounding errors. */
const FLAT = 2e-5

/** Adds an index before the first and one after the last. At the ground's edge they repeat that edge. */
function withMargin(indices: number[], cells: number | null): number[] {
  const step = indices[1] - indices[0]
  return [indices[0] - step, ...indices, indices.at(-1)! + step].map((at) =>
    cells === null ? at : clamp(at, 0, cells),
  )
}

/** Whether these vertices and those around them lie in one plane. It stops at the first that does not. */
export function* isPlanar(ground: Heightfield, is: number[], js: number[]): Steps<boolean> {
  const columns = withMargin(is, ground.lattice.cellsX)
  const corner = ground.sample(is[0], js[0])
  const riseX = (ground.sample(is.at(-1)!, js[0]) - corner) / (is.at(-1)! - is[0])
  const riseZ = (ground.sample(is[0], js.at(-1)!) - corner) / (js.at(-1)! - js[0])
  for (const j of withMargin(js, ground.lattice.cellsZ)) {
    for (const i of columns) {
      const height = ground.sample(i, j)
      if (Math.abs(corner + riseX * (i - is[0]) + riseZ * (j - js[0]) - height) > FLAT + Math.abs(height) * 3e-7)
        return false
    }
    yield
  }
  return true
}

/**
 * Samples the ground at these columns and rows of its lattice. Each normal spans the neighbouring samples, so a coarse
 * grid has the average slope of the ground between them, and not the slope of one small bump.
 */
export function* sampleGrid(ground: Heightfield, is: number[], js: number[]): Steps<GroundGrid> {
  const { cellX, cellZ, cellsX, cellsZ } = ground.lattice
  const wideIs = withMargin(is, cellsX)
  const wideJs = withMargin(js, cellsZ)
  const width = wideIs.length
  const heights = new Float64Array(width * wideJs.length)
  for (let row = 0; row < wideJs.length; row++) {
    for (let column = 0; column < width; column++)
      heights[row * width + column] = ground.sample(wideIs[column], wideJs[row])
    yield
  }
  const positions = new Float32Array(is.length * js.length * 3)
  const normals = new Float32Array(positions.length)
  for (let row = 0, at = 0; row < js.length; row++) {
    for (let column = 0; column < is.length; column++, at += 3) {
      const middle = (row + 1) * width + column + 1
      const x = (heights[middle - 1] - heights[middle + 1]) / ((wideIs[column + 2] - wideIs[column]) * cellX)
      const z = (heights[middle - width] - heights[middle + width]) / ((wideJs[row + 2] - wideJs[row]) * cellZ)
      const y = 1 / Math.sqrt(x * x + 1 + z * z)
      positions[at] = (is[column] - is[0]) * cellX
      positions[at + 1] = heights[middle]
      positions[at + 2] = (js[row] - js[0]) * cellZ
      normals[at] = x * y
      normals[at + 1] = y
      normals[at + 2] = z * y
    }
  }
  return { columns: is.length, rows: js.length, positions, normals }
}

/** Keeps one in `every` of a grid's columns and rows, and the last of each. */
export function thinGrid(grid: GroundGrid, every: number): GroundGrid {
  const columns = Math.ceil((grid.columns - 1) / every) + 1
  const rows = Math.ceil((grid.rows - 1) / every) + 1
  const positions = new Float32Array(columns * rows * 3)
  const normals = new Float32Array(positions.length)
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const from = Math.min(row * every, grid.rows - 1) * grid.columns + Math.min(column * every, grid.columns - 1)
      for (let axis = 0; axis < 3; axis++, at++) {
        positions[at] = grid.positions[from * 3 + axis]
        normals[at] = grid.normals[from * 3 + axis]
      }
    }
  }
  return { columns, rows, positions, normals }
}

/** Returns the greatest difference in height between a grid's triangles and the vertices of a finer grid. */
export function greatestGap(grid: GroundGrid, { positions }: GroundGrid): number {
  let gap = 0
  // Every second vertex gives a chequered pattern, which includes the middle of each of the grid's cells.
  for (let at = 0; at < positions.length; at += 6)
    gap = Math.max(gap, Math.abs(positions[at + 1] - heightOnGrid(grid, positions[at], positions[at + 2])))
  return gap
}
