import { Vector3 } from 'three'
import type { InstancePool } from '../../../engine/Backend'
import type { Bounds } from '../../../streaming/Bounds'
import type { DrawnGround } from '../../../streaming/DrawnGround'
import { GroundSnappedTile } from '../../../streaming/GroundSnappedTile'
import type { TreeTileData } from '../../../streaming/jobs/buildTrees'
import {
  LOWEST_RANK_OCTAVE,
  RANK_OCTAVES,
  readField,
  TREE_WORDS,
  TreeField,
  writeField,
} from '../../../streaming/jobs/treeRecord'
import type { LodMetrics } from '../../../streaming/LodMetrics'
import type { Tile } from '../../../streaming/Tile'

const root = new Vector3()

/** The place of one tile's trees in the pool. */
export class TreeAllocation extends GroundSnappedTile<TreeTileData> {
  constructor(
    tile: Tile<TreeTileData>,
    readonly first: number,
    private readonly pool: InstancePool,
  ) {
    super(tile)
    pool.words.set(this.data.records, first * TREE_WORDS)
    pool.upload(first, this.data.count)
  }

  /** Sets `target` to a tree's root, as it is drawn or as it was built. */
  getRoot(tree: number, target: Vector3, isDrawn: boolean): Vector3 {
    const { records, floor, rise } = this.data
    const { minX, minZ, maxX } = this.tile.region
    const y = isDrawn
      ? readField(this.pool.words, this.first + tree, TreeField.y)
      : readField(records, tree, TreeField.y)
    target.x = minX + (maxX - minX) * readField(records, tree, TreeField.x)
    target.z = minZ + (maxX - minX) * readField(records, tree, TreeField.z)
    target.y = floor + rise * y
    return target
  }

  /** How many of a block's trees are within the measured share that thinning leaves. */
  countBelow(block: number, { cut, share }: LodMetrics): number {
    const { records, starts } = this.data
    const [word, shift, bits] = TreeField.rank
    const most = (1 << bits) - 1
    const limit = (most * (Math.log2(cut > 0 ? share : 0) - LOWEST_RANK_OCTAVE)) / RANK_OCTAVES
    let low = starts[block]
    for (let high = starts[block + 1]; low < high;) {
      const middle = (low + high) >> 1
      if (((records[middle * TREE_WORDS + word] >>> shift) & most) < limit) low = middle + 1
      else high = middle
    }
    return low - starts[block]
  }

  protected snapBlock(block: number, _box: Bounds, ground: DrawnGround | undefined): void {
    const { data, spans, pool, first } = this
    const [start, end] = [data.starts[block], data.starts[block + 1]]
    let hasMoved = false
    spans[block * 2] = Infinity
    spans[block * 2 + 1] = -Infinity
    for (let tree = start; tree < end; tree++) {
      this.getRoot(tree, root, false)
      ground?.snap(root)
      const before = readField(pool.words, first + tree, TreeField.y)
      if (writeField(pool.words, first + tree, TreeField.y, (root.y - data.floor) / data.rise) !== before)
        hasMoved = true
      spans[block * 2] = Math.min(spans[block * 2], root.y)
      spans[block * 2 + 1] = Math.max(spans[block * 2 + 1], root.y)
    }
    if (hasMoved) pool.upload(first + start, end - start)
  }
}
