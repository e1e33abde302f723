import type { Heightfield } from '../../core/ground/Heightfield'
import type { HeightfieldPlan } from '../../core/plan/GroundPlan'
import { Site } from '../../core/Site'
import type { World } from '../../core/World'
import { buildCover, type CoverMap } from './groundCover'
import { groundTileRegion, onGrid, tileIndices, type GroundGrid } from './groundGrid'
import type { GroundJob, Steps, TileData } from './Job'

export interface GroundTile extends TileData, GroundGrid, CoverMap {
  indices: Uint16Array
  /** An estimate of the greatest difference in height, in metres, between this tile and the finest ground. */
  error: number
}

/** Differences below this, in metres or in a normal's component, count as rounding errors. */
const FLAT = 2e-5

function* sampleGrid(ground: Heightfield, is: number[], js: number[]): Steps<GroundGrid> {
  const { cellX, cellZ } = ground.lattice
  const positions = new Float32Array(is.length * js.length * 3)
  const normals = new Float32Array(positions.length)
  const site = new Site()
  let at = 0
  for (const j of js) {
    for (const i of is) {
      // Every level uses the finest ground's normals, so that neighbouring tiles are shaded alike along their border.
      site.normalX = site.normalZ = 0
      ground.addVertexNormal(site, i, j, 1)
      site.setNormal(site.normalX, 1, site.normalZ)
      positions[at] = (i - is[0]) * cellX
      normals[at++] = site.normalX
      positions[at] = ground.sample(i, j)
      normals[at++] = site.normalY
      positions[at] = (j - js[0]) * cellZ
      normals[at++] = site.normalZ
    }
    yield
  }
  return { columns: is.length, rows: js.length, positions, normals }
}

function* measureError(ground: Heightfield, grid: GroundGrid, is: number[], js: number[]): Steps<number> {
  const { cellX, cellZ } = ground.lattice
  let error = 0
  for (const j of js) {
    for (const i of is) {
      error = Math.max(
        error,
        Math.abs(ground.sample(i, j) - onGrid(grid, grid.positions, 1, (i - is[0]) * cellX, (j - js[0]) * cellZ)),
      )
    }
    yield
  }
  return error
}

function isPlane(grid: GroundGrid, corners: GroundGrid): boolean {
  const { positions, normals } = grid
  for (let at = 0; at < positions.length; at += 3) {
    const height = positions[at + 1]
    const off = Math.abs(height - onGrid(corners, corners.positions, 1, positions[at], positions[at + 2]))
    const turn = Math.abs(normals[at] - normals[0]) + Math.abs(normals[at + 2] - normals[2])
    if (off > FLAT + Math.abs(height) * 3e-7 || turn > FLAT) return false
  }
  return true
}

/** Returns the borders that are shared with other tiles. All wind the same way, so that their skirts face outward. */
function innerBorders({ columns, rows }: GroundGrid, isInner: boolean[]): number[][] {
  const run = (first: number, step: number, length: number) =>
    Array.from({ length }, (_, index) => first + index * step)
  const last = columns * rows - 1
  const borders = [
    run(0, 1, columns),
    run(columns - 1, columns, rows),
    run(last, -1, columns),
    run(last - columns + 1, -columns, rows),
  ]
  return borders.filter((_, side) => isInner[side])
}

/** Hangs a skirt from each border, to fill the gap to a neighbour of another level. */
function triangulate(grid: GroundGrid, borders: number[][], slack: number) {
  const { columns, rows } = grid
  const positions = [...grid.positions]
  const normals = [...grid.normals]
  const indices: number[] = []
  for (let row = 0; row < rows - 1; row++) {
    for (let near = row * columns; near < (row + 1) * columns - 1; near++) {
      indices.push(near, near + columns, near + 1, near + 1, near + columns, near + columns + 1)
    }
  }
  for (const border of borders) {
    // A coarser neighbour's edge runs between these same vertices, so it cannot pass below the lowest of them.
    const floor = Math.min(...border.map((vertex) => positions[vertex * 3 + 1])) - slack
    border.forEach((vertex, index) => {
      const below = positions.length / 3
      positions.push(positions[vertex * 3], floor, positions[vertex * 3 + 2])
      normals.push(...grid.normals.subarray(vertex * 3, vertex * 3 + 3))
      if (index > 0) indices.push(border[index - 1], vertex, below, border[index - 1], below, below - 1)
    })
  }
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    indices: Uint16Array.from(indices),
  }
}

export function* buildGround(world: World, { level, i, j }: GroundJob): Steps<GroundTile> {
  const ground = world.ground as Heightfield
  const { cellsX, cellsZ } = ground.lattice
  const region = groundTileRegion(ground.lattice, level, i, j)
  const is = tileIndices(level, i, cellsX)
  const js = tileIndices(level, j, cellsZ)
  const full = yield* sampleGrid(ground, is, js)
  // The error is measured against the next finer level only. The levels below that add about half as much again.
  const error =
    level > 0
      ? 1.5 * (yield* measureError(ground, full, tileIndices(level, i, cellsX, 2), tileIndices(level, j, cellsZ, 2)))
      : 0
  const corners = yield* sampleGrid(ground, [is[0], is.at(-1)!], [js[0], js.at(-1)!])
  const grid = isPlane(full, corners) ? corners : full

  const heights = grid.positions.filter((_, index) => index % 3 === 1)
  const low = Math.min(...heights)
  const high = Math.max(...heights)
  const isEndless = cellsX === null
  const borders = innerBorders(grid, [
    isEndless || j > 0,
    is.at(-1) !== cellsX,
    js.at(-1) !== cellsZ,
    isEndless || i > 0,
  ])
  // While elevation tiles arrive, a neighbour may still stand on older, coarser heights.
  const { source } = world.plan.ground as HeightfieldPlan
  const lag = source.kind === 'tiles' ? (region.maxX - region.minX) / 2 : 0
  const slack =
    lag + 2 * error + (region.maxX - region.minX) * (grid === corners ? 0.002 : 0.01) + (level < 0 ? high - low : 0)
  const cover = yield* buildCover(world, region, grid)
  return { ...grid, ...triangulate(grid, borders, slack), ...cover, low, high, count: 0, error }
}
