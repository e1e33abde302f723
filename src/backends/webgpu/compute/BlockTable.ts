import { Uniform, type Vector3 } from 'three'
import type { GroundSnappedTile } from '../../../streaming/GroundSnappedTile'
import { BLOCKS, quarterOf, type BlockTile } from '../../../streaming/jobs/blocks'
import { StorageArray } from './StorageArray'

/** A tile whose plants lie in a pool, from `first` on. */
type PooledTile = GroundSnappedTile<BlockTile> & { readonly first: number }

/** The rows that hold one tile's blocks. */
interface Slot {
  readonly index: number
  tile: PooledTile | undefined
  snapRevision: number
  /** The `fill` in which its tile was last listed. */
  listedIn: number
}

/** This must match `blocks.glsl`. */
const TILE_FLOATS = 12

/**
 * The drawn tiles of a pool and their blocks, for kernels. A tile's blocks are uploaded when it is first listed and when
 * it has been snapped to the ground. `blocks.glsl` reads both buffers.
 */
export class BlockTable {
  readonly tiles = new StorageArray('vec4', TILE_FLOATS)
  readonly blocks: StorageArray
  readonly blockCount = new Uniform(0)
  /** The vectors in a block's row. */
  readonly blockVectors: number
  /** The plants in the blocks that are drawn. */
  plants = 0
  private readonly slots: Slot[] = []
  private readonly freeSlots: Slot[] = []
  private readonly slotOf = new Map<PooledTile, Slot>()
  private fill = 0

  /** A feature may give each block `ownFloats` numbers of its own. */
  constructor(private readonly ownFloats = 0) {
    this.blockVectors = 1 + Math.ceil(ownFloats / 4)
    this.blocks = new StorageArray('vec4', 4 * this.blockVectors)
  }

  get bytes(): number {
    return this.tiles.bytes + this.blocks.bytes
  }

  clear(): void {
    this.blockCount.value = this.plants = 0
    this.fill++
  }

  /** Lists a tile. Returns the place in `tiles.array` where the feature may write eight numbers of its own. */
  add(tile: PooledTile, anchor: Vector3, own?: Float32Array): number {
    const slot = this.slotOf.get(tile) ?? this.takeSlot(tile)
    slot.listedIn = this.fill
    if (slot.snapRevision !== tile.snapRevision) this.writeBlocks(slot, tile, own)
    const { region, quarters } = tile.tile
    const { starts } = tile.data
    for (let block = 0; block < BLOCKS; block++)
      if (quarters & (1 << quarterOf(block))) this.plants += starts[block + 1] - starts[block]

    const row = this.blockCount.value / BLOCKS
    this.blockCount.value += BLOCKS
    this.tiles.reserve(row + 1)
    const { array } = this.tiles
    const at = row * TILE_FLOATS
    array[at] = region.minX - anchor.x
    array[at + 1] = region.minZ - anchor.z
    array[at + 2] = region.maxX - region.minX
    array[at + 3] = 16 * slot.index + quarters
    return at + 4
  }

  finish(): void {
    const { slots } = this
    this.tiles.upload(0, this.blockCount.value / BLOCKS)
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index]
      if (!slot.tile || slot.listedIn === this.fill) continue
      this.slotOf.delete(slot.tile)
      slot.tile = undefined
      this.freeSlots.push(slot)
    }
  }

  dispose(): void {
    this.tiles.dispose()
    this.blocks.dispose()
  }

  private takeSlot(tile: PooledTile): Slot {
    const { slots } = this
    const slot = this.freeSlots.pop() ?? { index: slots.length, tile, snapRevision: 0, listedIn: 0 }
    slots[slot.index] = slot
    slot.tile = tile
    slot.snapRevision = -1
    this.slotOf.set(tile, slot)
    this.blocks.reserve(BLOCKS * slots.length)
    return slot
  }

  private writeBlocks(slot: Slot, { spans, first, data, snapRevision }: PooledTile, own?: Float32Array): void {
    const { ownFloats } = this
    const { array } = this.blocks
    for (let block = 0; block < BLOCKS; block++) {
      const at = 4 * this.blockVectors * (BLOCKS * slot.index + block)
      array[at] = spans[2 * block]
      array[at + 1] = spans[2 * block + 1] - spans[2 * block]
      array[at + 2] = first + data.starts[block]
      array[at + 3] = data.starts[block + 1] - data.starts[block]
      for (let part = 0; part < ownFloats; part++) array[at + 4 + part] = own![block * ownFloats + part]
    }
    this.blocks.upload(BLOCKS * slot.index, BLOCKS)
    slot.snapRevision = snapRevision
  }
}
