import type { Heightfield } from '../../core/ground/Heightfield'
import type { HeightfieldPlan } from '../../core/plan/GroundPlan'
import { clamp } from '../../core/scalar'
import type { World } from '../../core/World'
import { buildCover, type CoverMap } from './groundCover'
import { groundTileRegion, TEXELS_PER_CELL, TILE_CELLS, tileIndices, type GroundGrid } from './groundGrid'
import { buildRelief, type ReliefMap } from './groundRelief'
import type { GroundJob, Steps, TileData } from './Job'
import { greatestGap, isPlanar, sampleGrid, thinGrid } from './sampleGrid'

export interface GroundTile extends TileData, GroundGrid, CoverMap, ReliefMap {
  indices: Uint16Array
  /** The shape that the tile's parent gives to the same region. */
  coarser: GroundGrid
  /** An estimate of the greatest difference in height, in metres, between this tile and the finest ground. */
  error: number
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
  const isPlane = yield* isPlanar(ground, tileIndices(level, i, cellsX, 2), tileIndices(level, j, cellsZ, 2))
  const fineIs = isPlane ? is : tileIndices(level, i, cellsX, TEXELS_PER_CELL)
  const fineJs = isPlane ? js : tileIndices(level, j, cellsZ, TEXELS_PER_CELL)
  const fine = yield* sampleGrid(ground, fineIs, fineJs)
  const grid = thinGrid(fine, isPlane ? TILE_CELLS : clamp(2 ** level, 1, TEXELS_PER_CELL))
  const coarser = thinGrid(grid, level < 0 ? 1 : 2)
  // The levels that are finer than the relief map add a little more.
  const error = isPlane ? 0 : 1.5 * greatestGap(grid, fine)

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
  const slack = lag + 2 * error + (region.maxX - region.minX) * (isPlane ? 0.002 : 0.01) + (level < 0 ? high - low : 0)
  const relief = yield* buildRelief(ground, region, fine, isPlane)
  const cover = yield* buildCover(world, region, fine, relief.steepestNormal)
  return { ...grid, ...triangulate(grid, borders, slack), ...cover, ...relief, coarser, low, high, count: 0, error }
}
