import blocksGlsl from './blocks.glsl?raw'
import type { BlockTable } from './BlockTable'
import type { ComputeQueue } from './ComputeQueue'
import { CULLING_GLSL } from './CullingUniforms'
import { IndirectDraws } from './IndirectDraws'
import { Kernel, WORKGROUP_SIZE, type KernelParameters } from './Kernel'
import sortedRunsGlsl from './sortedRuns.glsl?raw'
import { StorageArray } from './StorageArray'

/** Gives a kernel the functions that cull, and the blocks of a table. */
export function withBlocks(own: KernelParameters, table: BlockTable, queue: ComputeQueue): KernelParameters {
  return {
    ...own,
    glsl: [CULLING_GLSL, blocksGlsl, own.glsl].join('\n'),
    defines: { ...own.defines, BLOCK_VECTORS: table.blockVectors },
    uniforms: { ...own.uniforms, blockCount: table.blockCount },
    buffers: { ...own.buffers, tileTable: table.tiles, blockTable: table.blocks, horizonSlopes: queue.horizon },
  }
}

/**
 * Turns the blocks of a table into one indirect draw for each level of detail, nearest first. `sortedRuns.glsl` lists
 * the functions that the feature's GLSL must define.
 */
export class RunCuller {
  readonly draws: IndirectDraws
  private readonly levels: number
  private readonly found = new StorageArray<Uint32Array>('uvec4', 4)
  private readonly sorted = new StorageArray<Uint32Array>('uvec4', 4)
  /** The runs of each level, followed by the places that each one fills. */
  private readonly counts = new StorageArray<Uint32Array>('uint', 1)
  private readonly kernels: Kernel[]

  /** `indexCounts` has the number of indices in each level's geometry. */
  constructor(
    own: KernelParameters,
    indexCounts: readonly number[],
    private readonly table: BlockTable,
    private readonly queue: ComputeQueue,
  ) {
    const { counts } = this
    this.levels = indexCounts.length
    this.draws = new IndirectDraws(indexCounts)
    counts.reserve(2 * this.levels)
    const atomicCounts = { type: counts.type, attribute: counts.attribute, isAtomic: true }
    const shared = withBlocks(own, table, queue)
    const buffers = { ...shared.buffers, foundRuns: this.found, sortedRuns: this.sorted, draws: this.draws }
    this.kernels = ['SELECT_PASS', 'SORT_PASS', 'WRITE_PASS'].map(
      (pass, index) =>
        new Kernel({
          ...shared,
          glsl: `${shared.glsl}\n${sortedRunsGlsl}`,
          defines: { ...shared.defines, [pass]: true, LEVELS: this.levels },
          buffers: { ...buffers, runCounts: index === 0 ? atomicCounts : counts },
        }),
    )
  }

  get bytes(): number {
    return this.found.bytes + this.sorted.bytes
  }

  /** Queues the passes. The feature's buffer must have room for the instances of every block. */
  cull(): void {
    const { kernels } = this
    const blocks = this.table.blockCount.value
    this.found.reserve(this.levels * blocks)
    this.sorted.reserve(this.levels * blocks)
    kernels[0].workgroups = kernels[1].workgroups = Math.ceil(blocks / WORKGROUP_SIZE)
    for (let pass = 0; pass < kernels.length; pass++) this.queue.add(kernels[pass])
  }

  dispose(): void {
    for (const part of [...this.kernels, this.draws, this.found, this.sorted, this.counts]) part.dispose()
  }
}
