import { Object3D } from 'three'
import type { CompletePlant } from '../../core/description/defaults'
import type { GrassProps } from '../../core/description/types'
import { BLADE_WORDS, ORDER_SHIFT, ORDER_STEPS } from '../../streaming/jobs/bladeRecord'
import { BLOCKS, BLOCKS_ACROSS, quarterOf } from '../../streaming/jobs/blocks'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import type { PlantTree } from '../../streaming/PlantTree'
import type { EnvironmentProbe } from '../EnvironmentProbe'
import type { Field } from '../Field'
import { Revisions, type DrawStats, type Renderer } from '../Renderer'
import type { Sight } from '../Sight'
import { bladeForm, createBladeMaterial } from './bladeMaterial'
import { BladePool, type Slot } from './BladePool'
import { ChunkMesh } from './ChunkMesh'
import { GrassLook } from './GrassLook'

const SEGMENTS = [8, 4, 2, 1]
/** A sort key is a distance above this many bits of index. */
const INDEX_RANGE = 2 ** 24

/** How many of a block's blades come before the cut. */
function countBelow({ records, starts, limit }: BladeTile, block: number, cut: number): number {
  const code = Math.sqrt(cut / limit) * ORDER_STEPS - 0.5
  let low = starts[block]
  let high = starts[block + 1]
  while (low < high) {
    const middle = (low + high) >> 1
    if (records[middle * BLADE_WORDS] >>> ORDER_SHIFT < code) low = middle + 1
    else high = middle
  }
  return low - starts[block]
}

/** Draws all the tiles of one grass in one call for each form of blade, front to back. */
export class GrassRenderer implements Renderer {
  readonly object = new Object3D()
  readonly look = new GrassLook()
  private readonly pool: BladePool
  private readonly meshes: ChunkMesh[]
  private readonly stored = new Revisions()
  private readonly listed = new Revisions()
  private plants = 0
  /** For each block in view: its slot, and its index, its count and its form. */
  private readonly slots: Slot[] = []
  private blocks = new Int32Array(3 * 256)
  private keys = new Float64Array(256)
  private found = 0

  constructor(
    readonly tree: PlantTree<BladeTile>,
    private readonly field: Field,
    probe: EnvironmentProbe,
  ) {
    this.pool = new BladePool(field.renderer)
    const material = createBladeMaterial({
      ...field.uniforms,
      ...probe.uniforms,
      ...this.pool.uniforms,
      ...this.look.uniforms,
    })
    this.meshes = SEGMENTS.map((segments) => new ChunkMesh(bladeForm(segments), material))
    // Before the ground, most of which it hides.
    this.meshes.forEach((mesh, index) => (mesh.renderOrder = (index - SEGMENTS.length) / 100))
    this.object.add(...this.meshes)
  }

  set(props: CompletePlant<GrassProps>, closeness: number): void {
    this.look.set(props, this.tree.planting.plan, this.tree.thinning, closeness)
    this.tree.plantSize = this.look.tallest
    for (const mesh of this.meshes) mesh.receiveShadow = props.receiveShadow
    this.listed.reset()
  }

  prepare(sight: Sight): void {
    const { tree, field, pool } = this
    if (this.stored.haveChanged(tree.residentRevision, 0)) pool.sync(tree.resident)
    if (!this.listed.haveChanged(tree.selection, sight.revision, field.view.revision, field.ground.revision)) return
    this.found = 0
    for (const tile of tree.drawn) {
      const slot = pool.slots.get(tile)
      if (!slot) continue
      pool.seat(slot, field.ground)
      for (let block = 0; block < BLOCKS; block++)
        if (tile.quarters & (1 << quarterOf(block))) this.consider(slot, block, sight)
    }
    this.fillMeshes()
  }

  addStats(stats: DrawStats): void {
    stats.plants += this.plants
    stats.plantsStored += this.pool.stored
    stats.bytes += this.pool.bytes
    for (const mesh of this.meshes) {
      stats.triangles += mesh.triangles
      stats.drawCalls += Number(mesh.visible)
      stats.bytes += mesh.bytes
    }
  }

  dispose(): void {
    this.pool.dispose()
    this.meshes[0].material.dispose()
    for (const mesh of this.meshes) mesh.geometry.dispose()
  }

  private consider(slot: Slot, block: number, sight: Sight): void {
    const { view } = this.field
    const { thinning } = this.tree
    const { region } = slot.tile
    const side = (region.maxX - region.minX) / BLOCKS_ACROSS
    const minX = region.minX + (block % BLOCKS_ACROSS) * side
    const minZ = region.minZ + Math.floor(block / BLOCKS_ACROSS) * side
    const low = slot.spans[block * 2]
    const high = slot.spans[block * 2 + 1]
    if (low > high || !sight.planes.seesBox(minX, low, minZ, minX + side, high, minZ + side, this.look.tallest)) return

    const distance = view.distanceToBox(minX, low, minZ, minX + side, high, minZ + side)
    const apparent = view.apparent(distance)
    const cut = thinning.cut(apparent, view.rangeShare(minX, low, minZ, minX + side, high, minZ + side, thinning.reach))
    const count = countBelow(slot.data, block, Math.min(cut, thinning.density))
    if (count === 0) return

    if (this.found === this.keys.length) this.growLists()
    const doublings = Math.ceil(Math.log2(this.look.uniforms.straightFrom.value / (apparent + 1e-6)))
    const index = this.found++
    this.slots[index] = slot
    this.blocks[index * 3] = block
    this.blocks[index * 3 + 1] = count
    this.blocks[index * 3 + 2] = SEGMENTS.length - 1 - Math.min(Math.max(doublings, 0), SEGMENTS.length - 1)
    this.keys[index] = Math.floor(distance * 16) * INDEX_RANGE + index
  }

  private fillMeshes(): void {
    const { anchor } = this.field
    const { keys, blocks, meshes } = this
    keys.fill(Infinity, this.found).sort()
    this.object.position.copy(anchor)
    this.plants = 0
    for (const mesh of meshes) mesh.chunks = 0
    for (let place = 0; place < this.found; place++) {
      const index = keys[place] % INDEX_RANGE
      const { tile, data, first, spans } = this.slots[index]
      const block = blocks[index * 3]
      const count = blocks[index * 3 + 1]
      const side = (tile.region.maxX - tile.region.minX) / BLOCKS_ACROSS
      const x = tile.region.minX + (block % BLOCKS_ACROSS) * side - anchor.x
      const z = tile.region.minZ + Math.floor(block / BLOCKS_ACROSS) * side - anchor.z
      const low = spans[block * 2]
      meshes[blocks[index * 3 + 2]].addRun(
        x,
        low,
        z,
        side,
        first + data.starts[block],
        count,
        spans[block * 2 + 1] - low,
        data.limit,
      )
      this.plants += count
    }
    for (const mesh of meshes) mesh.finish()
  }

  private growLists(): void {
    const { keys, blocks } = this
    this.keys = new Float64Array(2 * keys.length)
    this.keys.set(keys)
    this.blocks = new Int32Array(2 * blocks.length)
    this.blocks.set(blocks)
  }
}
