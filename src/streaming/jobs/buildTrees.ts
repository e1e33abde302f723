import type { World } from '../../core/World'
import { placeBlocks } from './blocks'
import { instanceWriter, Row, type InstanceTileData } from './buildInstances'
import type { PlantJob, Steps } from './Job'
import { LOWEST_RANK_OCTAVE, RANK_OCTAVES, TREE_WORDS, TreeField, writeField } from './treeRecord'

/**
 * A tile of trees. Its `rows` are empty unless it is near enough for meshes. It is sorted by rank, and not by order.
 */
export interface TreeTileData extends InstanceTileData {
  records: Uint32Array
  /** The records' heights count from `floor`, in shares of `rise`. */
  floor: number
  rise: number
}

/** While a tile is built, each row has one more number: the trees per m² around that tree. */
const STRIDE = Row.length + 1
/** Heights are moved onto coarse ground, which can lie this share of a tile's width above or below the true ground. */
const SNAP_ROOM = 0.25

/** The square root keeps the small leans of most trees precise, and 0 exact. */
const leanShare = (value: number) => (31 + 31 * Math.sign(value) * Math.sqrt(Math.abs(value))) / 63

/** Stores a plant's axes as two scales, a turn about Y, and the shortest rotation that then tips Y over. */
function packAxes(records: Uint32Array, tree: number, rows: Float64Array, largest: number): number {
  const at = tree * STRIDE + Row.axes
  const [rightX, rightY, rightZ] = [rows[at], rows[at + 1], rows[at + 2]]
  const tall = Math.sqrt(rows[at + 3] ** 2 + rows[at + 4] ** 2 + rows[at + 5] ** 2)
  const wide = Math.sqrt(rightX ** 2 + rightY ** 2 + rightZ ** 2)
  const isUpsideDown = rows[at + 4] / tall < -0.9999
  const cosine = Math.sqrt((1 + rows[at + 4] / tall) / 2)
  // This is the level part of the unit vector halfway between Y and the plant's up.
  const halfX = isUpsideDown ? 1 : rows[at + 3] / tall / (2 * cosine)
  const halfZ = isUpsideDown ? 0 : rows[at + 5] / tall / (2 * cosine)
  const along = 2 * (rightX * halfX + (isUpsideDown ? 0 : rightY * cosine) + rightZ * halfZ)
  const turns = Math.atan2(along * halfZ - rightZ, rightX - along * halfX) / (2 * Math.PI)
  writeField(records, tree, TreeField.yaw, turns - Math.floor(turns))
  writeField(records, tree, TreeField.leanX, leanShare(halfX))
  writeField(records, tree, TreeField.leanZ, leanShare(halfZ))
  const widest = writeField(records, tree, TreeField.wide, Math.max(wide / largest, 1 / 255))
  return largest * Math.max(widest, writeField(records, tree, TreeField.tall, Math.max(tall / largest, 1 / 255)))
}

/** Builds the records from which impostors are drawn and, if the job asks for them, the rows for meshes too. */
export function* buildTrees(world: World, job: PlantJob): Steps<TreeTileData> {
  const { density } = world.planting(job.name).plan
  const writeRow = instanceWriter(world, job)
  const [tile, placed] = yield* placeBlocks(world, job, STRIDE, (values, site, field) => {
    writeRow(values, site, field)
    const rank = site.rank / site.stretch
    values[values.length - Row.length + Row.order] = Math.min(rank, job.limit)
    values.push((density * rank) / site.order)
  })
  const { count } = tile
  const size = job.region.maxX - job.region.minX
  const floor = tile.low - SNAP_ROOM * size
  const rise = tile.high + SNAP_ROOM * size - floor
  const records = new Uint32Array(count * TREE_WORDS)
  const rows = new Float32Array(job.hasMeshes ? count * Row.length : 0)
  let largest = 0
  for (let tree = 0; tree < count; tree++) largest = Math.max(largest, placed[tree * STRIDE + Row.scale])

  for (let tree = 0, at = 0; tree < count; tree++, at += STRIDE) {
    writeField(records, tree, TreeField.x, placed[at + Row.x] / size)
    writeField(records, tree, TreeField.z, placed[at + Row.z] / size)
    writeField(records, tree, TreeField.y, (placed[at + Row.y] - floor) / rise)
    writeField(
      records,
      tree,
      TreeField.rank,
      (Math.log2(placed[at + Row.order] / density) - LOWEST_RANK_OCTAVE) / RANK_OCTAVES,
    )
    writeField(records, tree, TreeField.crowding, (Math.log2(placed[at + Row.length]) + 14) / 13)
    writeField(records, tree, TreeField.variant, placed[at + Row.variant] / 63)
    writeField(records, tree, TreeField.tone, placed[at + Row.tone])
    writeField(records, tree, TreeField.shade, placed[at + Row.shade])
    writeField(records, tree, TreeField.facing, placed[at + Row.facing])
    writeField(records, tree, TreeField.red, Math.sqrt(placed[at + Row.paint]))
    writeField(records, tree, TreeField.green, Math.sqrt(placed[at + Row.paint + 1]))
    writeField(records, tree, TreeField.blue, Math.sqrt(placed[at + Row.paint + 2]))
    // The mesh gets the rounded values too, so that it fades out exactly where the impostor fades in.
    placed[at + Row.random] = writeField(records, tree, TreeField.random, placed[at + Row.random])
    placed[at + Row.scale] = packAxes(records, tree, placed, largest)
    if (job.hasMeshes) rows.set(placed.subarray(at, at + Row.length), tree * Row.length)
    if (tree % 1024 === 1023) yield
  }
  return { ...tile, rows, largest, records, floor, rise }
}
