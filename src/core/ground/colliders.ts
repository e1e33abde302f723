import { MAX_COORDINATE } from '../description/fields'
import { validateRegion } from '../description/validateRegion'
import { intersect, squareAround, type Region } from '../region'
import type { Ground } from './Ground'
import { Heightfield } from './Heightfield'
import type { SurfaceGround } from './SurfaceGround'

const MAX_VERTICES = 5_000_000

/** The props of @react-three/rapier's `<HeightfieldCollider>`. */
export interface HeightfieldData {
  /** Cells along Z, cells along X, heights in columns of equal x, and the size in metres. */
  args: [rows: number, columns: number, heights: number[], scale: { x: number; y: number; z: number }]
  /** The middle of the field, at y = 0. */
  position: [x: number, y: number, z: number]
}

/** The props of @react-three/rapier's `<TrimeshCollider>`. */
export interface TrimeshData {
  args: [vertices: Float32Array, indices: Uint32Array]
}

export interface Colliders {
  /** The ground's finest cells that reach the region; undefined off the ground. Throws on a surface. */
  heightfield(region: Region): HeightfieldData | undefined
  /** The ground's exact triangles that reach the region; undefined off the ground. */
  trimesh(region: Region): TrimeshData | undefined
}

function cellsIn({ lattice, bounds }: Heightfield, region: Region, method: string) {
  const { originX, originZ, cellX, cellZ, cellsX, cellsZ } = lattice
  const { minX, minZ, maxX, maxZ } = intersect(region, bounds ?? squareAround(0, 0, MAX_COORDINATE))
  if (!(minX < maxX && minZ < maxZ)) return undefined
  const i = Math.min(Math.floor((minX - originX) / cellX), (cellsX ?? Infinity) - 1)
  const j = Math.min(Math.floor((minZ - originZ) / cellZ), (cellsZ ?? Infinity) - 1)
  const columns = Math.max(1, Math.min(Math.ceil((maxX - originX) / cellX), cellsX ?? Infinity) - i)
  const rows = Math.max(1, Math.min(Math.ceil((maxZ - originZ) / cellZ), cellsZ ?? Infinity) - j)
  if ((columns + 1) * (rows + 1) > MAX_VERTICES) {
    throw new Error(
      `Sward: ${method}'s region spans ${columns} × ${rows} cells; the limit is 5 million vertices. Ask for smaller regions.`,
    )
  }
  return { i, j, columns, rows }
}

export function heightfieldOf(ground: Ground, region: Region): HeightfieldData | undefined {
  validateRegion(region, 'heightfield')
  if (!(ground instanceof Heightfield)) throw new Error('Sward: a surface has no heightfield. Use trimesh(region).')
  const cells = cellsIn(ground, region, 'heightfield')
  if (!cells) return undefined
  const { i, j, columns, rows } = cells
  const { originX, originZ, cellX, cellZ } = ground.lattice
  const heights = []
  // Rapier cuts each cell along the same diagonal as the ground does.
  for (let column = 0; column <= columns; column++)
    for (let row = 0; row <= rows; row++) heights.push(ground.sample(i + column, j + row))
  return {
    args: [rows, columns, heights, { x: columns * cellX, y: 1, z: rows * cellZ }],
    position: [originX + (i + columns / 2) * cellX, 0, originZ + (j + rows / 2) * cellZ],
  }
}

export function trimeshOf(ground: Ground, region: Region): TrimeshData | undefined {
  validateRegion(region, 'trimesh')
  if (!(ground instanceof Heightfield)) return (ground as SurfaceGround).trimesh(region)
  const cells = cellsIn(ground, region, 'trimesh')
  if (!cells) return undefined
  const { i, j, columns, rows } = cells
  const { originX, originZ, cellX, cellZ } = ground.lattice
  const vertices = new Float32Array((columns + 1) * (rows + 1) * 3)
  const indices = new Uint32Array(columns * rows * 6)
  for (let row = 0, near = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++, near++) {
      const front = near + columns + 1
      vertices.set(
        [originX + (i + column) * cellX, ground.sample(i + column, j + row), originZ + (j + row) * cellZ],
        near * 3,
      )
      if (row < rows && column < columns)
        indices.set([near, front, near + 1, near + 1, front, front + 1], (near - row) * 6)
    }
  }
  return { args: [vertices, indices] }
}
