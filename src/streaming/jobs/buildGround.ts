import type { Heightfield } from '../../core/ground/Heightfield'
import { optionalCode } from '../../core/optionalCode'
import type { HeightfieldPlan } from '../../core/plan/GroundPlan'
import { Site } from '../../core/Site'
import type { World } from '../../core/World'
import { buildCover, type CoverMap } from './groundCover'
import { groundTileRegion, RELIEF_CELLS, strideOf, TILE_CELLS, tileIndices, type GroundGrid } from './groundGrid'
import { buildRelief, type ReliefMap } from './groundRelief'
import type { GroundJob, Steps, TileData } from './Job'
import { greatestGap, isPlanar, sampleGrid, thinGrid } from './sampleGrid'

export interface GroundTile extends TileData, GroundGrid, CoverMap, ReliefMap {
  indices: Uint16Array
  /** Cells of the lattice from one vertex to the next. */
  stride: number
  /** An estimate of the greatest difference in height, in metres, between this tile and the finest ground. */
  error: number
}

/** A tile whose error would be more than this share of its size gets twice the cells a side, to keep its outline. */
const ROUGH = 0.036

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

/** Gives these vertices the finest ground's normals, so that tiles of any two levels agree where they meet. */
function matchNormals(ground: Heightfield, grid: GroundGrid, vertices: number[], is: number[], js: number[]): void {
  const site = new Site()
  for (const vertex of vertices) {
    site.normalX = site.normalZ = 0
    ground.addVertexNormal(site, is[vertex % grid.columns], js[Math.floor(vertex / grid.columns)], 1)
    site.setNormal(site.normalX, 1, site.normalZ)
    grid.normals.set([site.normalX, site.normalY, site.normalZ], vertex * 3)
  }
}

/** Hangs a skirt from each border, to fill the gap to a neighbour of another level. */
function triangulate(grid: GroundGrid, borders: number[][], slack: number) {
  const { columns, rows } = grid
  const skirt = borders.flat()
  const positions = new Float32Array(3 * (columns * rows + skirt.length))
  const normals = new Float32Array(positions.length)
  const indices = new Uint16Array(6 * ((columns - 1) * (rows - 1) + skirt.length - borders.length))
  positions.set(grid.positions)
  normals.set(grid.normals)
  let at = 0
  const addTriangle = (a: number, b: number, c: number) => {
    indices[at++] = a
    indices[at++] = b
    indices[at++] = c
  }
  for (let row = 0; row < rows - 1; row++) {
    for (let near = row * columns; near < (row + 1) * columns - 1; near++) {
      addTriangle(near, near + columns, near + 1)
      addTriangle(near + 1, near + columns, near + columns + 1)
    }
  }
  let below = columns * rows
  for (const border of borders) {
    // A coarser neighbour's edge runs between these same vertices, so it cannot pass below the lowest of them.
    const floor = Math.min(...border.map((vertex) => positions[vertex * 3 + 1])) - slack
    border.forEach((vertex, index) => {
      positions.copyWithin(below * 3, vertex * 3, vertex * 3 + 3)[below * 3 + 1] = floor
      normals.copyWithin(below * 3, vertex * 3, vertex * 3 + 3)
      if (index > 0) {
        addTriangle(border[index - 1], vertex, below)
        addTriangle(border[index - 1], below, below - 1)
      }
      below++
    })
  }
  return { positions, normals, indices }
}

export function* buildGround(world: World, { level, i, j }: GroundJob): Steps<GroundTile> {
  const ground = world.ground as Heightfield
  const { cellX, cellZ, cellsX, cellsZ } = ground.lattice
  const region = groundTileRegion(ground.lattice, level, i, j)
  const indices = (count: number) =>
    [tileIndices(level, i, cellsX, count), tileIndices(level, j, cellsZ, count)] as const
  const [is, js] = indices(2 * TILE_CELLS)
  const isPlane = yield* isPlanar(ground, is, js)
  const fine = yield* sampleGrid(ground, ...indices(isPlane ? TILE_CELLS : RELIEF_CELLS))
  const meshOf = (cells: number) => {
    const grid = thinGrid(fine, isPlane ? cells : strideOf(level, cells) / strideOf(level, RELIEF_CELLS))
    // The gap is measured against the relief grid. The factor allows for detail that is finer still.
    return { cells, grid, error: isPlane ? 0 : 1.5 * greatestGap(grid, fine) }
  }
  const usual = meshOf(TILE_CELLS)
  const size = TILE_CELLS * 2 ** level * Math.max(cellX, cellZ)
  const { cells, grid, error } = usual.error > ROUGH * size ? meshOf(2 * TILE_CELLS) : usual

  let low = Infinity
  let high = -Infinity
  for (let at = 1; at < grid.positions.length; at += 3) {
    low = Math.min(low, grid.positions[at])
    high = Math.max(high, grid.positions[at])
  }
  const isEndless = cellsX === null
  const borders = innerBorders(grid, [
    isEndless || j > 0,
    is.at(-1) !== cellsX,
    js.at(-1) !== cellsZ,
    isEndless || i > 0,
  ])
  if (!isPlane) matchNormals(ground, grid, borders.flat(), ...indices(cells))
  // While elevation tiles arrive, a neighbour may still stand on older, coarser heights.
  const { source } = world.plan.ground as HeightfieldPlan
  const lag = source.kind === 'tiles' ? (region.maxX - region.minX) / 2 : 0
  const slack = lag + 2 * error + (region.maxX - region.minX) * (isPlane ? 0.002 : 0.01) + (level < 0 ? high - low : 0)
  const relief = yield* buildRelief(ground, region, fine, isPlane)
  const cover = yield* buildCover(world, region, fine, relief.steepestNormal)
  const tile = {
    ...grid,
    ...triangulate(grid, borders, slack),
    ...cover,
    ...relief,
    stride: strideOf(level, cells),
    low,
    high,
    count: 0,
    error,
  }
  const water = world.waters && optionalCode.groundWater?.buildPatch(world, region, level, tile, fine)
  return water ? { ...tile, ...(yield* water) } : tile
}
