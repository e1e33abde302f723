import type { DensityField } from '../../core/planting/DensityField'
import type { SiteVisitor } from '../../core/planting/Planting'
import { cellOf, type Region } from '../../core/region'
import type { Site } from '../../core/Site'
import type { World } from '../../core/World'
import type { PlantJob, Steps, TileData } from './Job'

/** A tile is culled and thinned in blocks, this many along each side. A block's plants are sorted by their `order`. */
export const BLOCKS_ACROSS = 4
export const BLOCKS = BLOCKS_ACROSS * BLOCKS_ACROSS

const KEY_RANGE = 2 ** 26

export interface BlockTile extends TileData {
  limit: number
  /** The index of each block's first plant, followed by the total count. */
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

/** `rows` has `stride` numbers for each plant, block after block. */
type Placed = [tile: BlockTile, rows: Float64Array]

export function* placeBlocks(world: World, job: PlantJob, stride: number, write: RowWriter): Steps<Placed> {
  const planting = world.planting(job.name)
  const starts = new Uint32Array(BLOCKS + 1)
  const spans = new Float64Array(BLOCKS * 2)
  const values: number[] = []
  const { density } = planting.plan
  const isByRank = job.kind === 'trees' && job.limit < density
  let [low, high] = world.ground.heightSpan(job.region)
  for (let block = 0; block < BLOCKS; block++) {
    let lowest = Infinity
    let highest = -Infinity
    const visit: SiteVisitor = (site, field) => {
      lowest = Math.min(lowest, site.y)
      highest = Math.max(highest, site.y)
      write(values, site, field)
    }
    planting.forEachPlant(
      blockRegion(job.region, block),
      isByRank ? density : job.limit,
      visit,
      isByRank ? job.limit : Infinity,
    )
    starts[block + 1] = values.length / stride
    spans.set([lowest, highest], block * 2)
    low = Math.min(low, lowest)
    high = Math.max(high, highest)
    yield
  }
  const { limit } = job
  return [{ low, high, count: starts[BLOCKS], limit, starts, spans }, sortBlocks(values, stride, starts, limit)]
}

function sortBlocks(values: number[], stride: number, starts: Uint32Array, limit: number): Float64Array {
  // Each key has a plant's order in its high bits and its index in the low ones, since a typed array sorts several
  // times faster without a compare function.
  const keys = new Float64Array(starts[BLOCKS])
  for (let index = 0; index < keys.length; index++)
    keys[index] = Math.floor((values[index * stride] / limit) * KEY_RANGE) * KEY_RANGE + index
  for (let block = 0; block < BLOCKS; block++) keys.subarray(starts[block], starts[block + 1]).sort()
  const rows = new Float64Array(values.length)
  for (let index = 0, to = 0; index < keys.length; index++) {
    const from = (keys[index] - Math.floor(keys[index] / KEY_RANGE) * KEY_RANGE) * stride
    for (let part = 0; part < stride; part++) rows[to++] = values[from + part]
  }
  return rows
}

export function blockRegion(tile: Region, block: number): Region {
  return cellOf(tile, BLOCKS_ACROSS, block % BLOCKS_ACROSS, Math.floor(block / BLOCKS_ACROSS))
}
