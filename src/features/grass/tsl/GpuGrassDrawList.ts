import { Uniform } from 'three'
import { BlockTable } from '../../../backends/webgpu/compute/BlockTable'
import { computeQueueOf } from '../../../backends/webgpu/compute/ComputeQueue'
import { CullingUniforms } from '../../../backends/webgpu/compute/CullingUniforms'
import { RunCuller } from '../../../backends/webgpu/compute/RunCuller'
import { StorageArray } from '../../../backends/webgpu/compute/StorageArray'
import type { DrawStats } from '../../../engine/DrawStats'
import type { RenderContext } from '../../../engine/RenderContext'
import type { CameraView } from '../../../engine/view/CameraView'
import { PLANE_FLOATS } from '../../../streaming/jobs/fitPlanes'
import { DETAIL_STEP } from '../BlockList'
import { CHUNK_ATTRIBUTES, ChunkMesh } from '../ChunkMesh'
import bladeRecordGlsl from '../glsl/bladeRecord.glsl?raw'
import grassLayerGlsl from '../glsl/grassLayer.glsl?raw'
import thinningGlsl from '../../../backends/glsl/chunks/thinning.glsl?raw'
import { GrassDrawList, type BatchContents } from '../GrassDrawList'
import cullGrassGlsl from './cullGrass.glsl?raw'

/** A draw list whose blocks are culled, thinned and given their levels by compute passes. Its draws are indirect. */
export class GpuGrassDrawList extends GrassDrawList {
  private readonly table = new BlockTable(PLANE_FLOATS)
  /** The instances of all the meshes, one mesh after another. */
  private readonly chunks = new StorageArray('vec4', 4 * CHUNK_ATTRIBUTES.length)
  private readonly culling: CullingUniforms
  private readonly culler: RunCuller
  private tableRevision = -1
  /** Meshes that are never drawn. The CPU's list fills them when statistics are asked for. */
  private counted: ChunkMesh[] | undefined
  private isCounted = false

  constructor(batch: BatchContents, capacity: number, view: CameraView, context: RenderContext) {
    super(batch, capacity, view, context)
    const { meshes, levels } = this
    const queue = computeQueueOf(context)
    this.culling = new CullingUniforms(context.environment, queue)
    const kernel = {
      name: 'grass culling',
      glsl: [grassLayerGlsl, bladeRecordGlsl, thinningGlsl, cullGrassGlsl].join('\n'),
      defines: {
        LAYERS: capacity,
        DETAIL_STEP,
        VISIBLE_LEVELS: levels.length,
        VISIBLE_CHUNK: levels[0].perChunk,
        CASTER_CHUNK: meshes.at(-1)!.perChunk,
      },
      uniforms: { ...this.culling.uniforms, ...batch.pool.uniforms, grassLayers: new Uniform(batch.values) },
      buffers: { chunks: this.chunks },
    }
    const indexCounts = meshes.map(({ geometry }) => geometry.index!.count)
    this.culler = new RunCuller(kernel, indexCounts, this.table, queue)
    meshes.forEach(({ geometry }, draw) => this.culler.draws.attach(geometry, draw))
    this.attachChunks()
  }

  override addStats(stats: DrawStats): void {
    this.counted ??= this.levels.map((mesh) => new ChunkMesh(mesh.lodGeometry, mesh.material, mesh.perChunk))
    if (this.view.isActive && !this.isCounted) {
      for (const mesh of this.counted) mesh.begin()
      this.listVisible(this.counted)
      this.isCounted = true
    }
    super.addStats(stats, this.counted)
    stats.totals.bytes += this.table.bytes + this.chunks.bytes + this.culler.bytes
  }

  override dispose(): void {
    super.dispose()
    for (const part of [this.culler, this.table, this.chunks]) part.dispose()
  }

  protected override fill(): void {
    const { meshes, table, view } = this
    this.isCounted = false
    if (this.tableRevision !== this.batch.revision) this.listTiles()
    for (let index = 0; index < meshes.length; index++) {
      // Only the GPU knows how many chunks there are. Three just needs to know whether to draw.
      meshes[index].chunks = Number(table.plants > 0)
      meshes[index].visible = table.plants > 0
    }
    if (table.plants === 0) return
    this.culling.set(view, view.frustum.planes, false)
    this.culler.cull()
  }

  private listTiles(): void {
    const { table, meshes, levels } = this
    const { members, pool, revision } = this.batch
    const { ground, anchor } = this.context.environment
    this.tableRevision = revision
    table.clear()
    for (let layer = 0; layer < members.length; layer++) {
      const { tree, look } = members[layer]
      for (const tile of tree.drawn) {
        const allocation = pool.allocations.get(tile)
        if (!allocation) continue
        allocation.snapTo(ground)
        const at = table.add(allocation, anchor, allocation.data.planes)
        const { array } = table.tiles
        const height = look.tallest * allocation.data.tallest
        array[at] = layer
        array[at + 1] = allocation.data.limit
        array[at + 2] = height + look.widest
        array[at + 3] = height * (look.isTilted ? 1 : 0.75) + look.widest
        array[at + 4] = look.isTilted ? height : 0
        array[at + 5] = height
        array[at + 6] = look.input.options.hooks?.margin ?? 0
      }
    }
    table.finish()
    // There is room for every blade in the view and among the casters, with a partly used chunk for each block.
    const blocks = table.blockCount.value
    let chunks = Math.ceil(table.plants / levels[0].perChunk) + blocks
    if (meshes.length > levels.length) chunks += Math.ceil(table.plants / meshes[levels.length].perChunk) + blocks
    if (this.chunks.reserve(chunks)) this.attachChunks()
  }

  private attachChunks(): void {
    for (const { geometry } of this.meshes)
      CHUNK_ATTRIBUTES.forEach((name, at) => geometry.setAttribute(name, this.chunks.createAttribute(4, 4 * at)))
  }
}
