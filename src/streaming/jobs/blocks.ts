import type { DensityField } from '../../core/planting/DensityField'
import { cellOf, type Region } from '../../core/region'
import type { Site } from '../../core/Site'
import type { World } from '../../core/World'
import type { PlantJob, Steps, TileData } from './Job'

/** A tile is culled and thinned in blocks, this many along each side. Each block is sorted by order. */
export const BLOCKS_ACROSS = 4
export const BLOCKS = BLOCKS_ACROSS * BLOCKS_ACROSS

export interface BlockTile extends TileData {
  limit: number
  /** The index of each block's first plant, and then the count. */
  starts: Uint32Array
  /** The lowest and highest root in each block. */
  spans: Float64Array
}

/** The quarter of the tile that a block lies in. */
export function quarterOf(block: number): number {
  return ((block >> 1) & 1) + 2 * (block >> 3)
}

/** Appends one plant's numbers to `values`. The first four must be its order and its x, y and z. */
export type RowWriter = (values: number[], site: Site, field: DensityField) => void

export interface SownTile extends BlockTile {
  /** `stride` numbers for each plant, block after block. */
  rows: Float64Array
}

export function* sowBlocks(world: World, job: PlantJob, stride: number, write: RowWriter): Steps<SownTile> {
  const planting = world.planting(job.name)
  const starts = new Uint32Array(BLOCKS + 1)
  const spans = new Float64Array(BLOCKS * 2)
  const values: number[] = []
  const sorted: number[] = []
  let [low, high] = world.ground.heightSpan(job.region)
  for (let block = 0; block < BLOCKS; block++) {
    let lowest = Infinity
    let highest = -Infinity
    planting.sow(blockRegion(job.region, block), job.limit, (site, field) => {
      lowest = Math.min(lowest, site.y)
      highest = Math.max(highest, site.y)
      write(values, site, field)
    })
    const first = starts[block]
    starts[block + 1] = values.length / stride
    const indices = Array.from({ length: starts[block + 1] - first }, (_, index) => (first + index) * stride)
    for (const at of indices.sort((a, b) => values[a] - values[b])) sorted.push(at)
    spans.set([lowest, highest], block * 2)
    low = Math.min(low, lowest)
    high = Math.max(high, highest)
    yield
  }
  const rows = new Float64Array(values.length)
  for (let index = 0; index < rows.length; index++)
    rows[index] = values[sorted[(index / stride) | 0] + (index % stride)]
  return { low, high, count: sorted.length, limit: job.limit, starts, spans, rows }
}

export function blockRegion(tile: Region, block: number): Region {
  return cellOf(tile, BLOCKS_ACROSS, block % BLOCKS_ACROSS, Math.floor(block / BLOCKS_ACROSS))
}
