import { computeQueueOf } from '../../../../backends/webgpu/compute/ComputeQueue'
import { CULLING_GLSL, CullingUniforms } from '../../../../backends/webgpu/compute/CullingUniforms'
import { IndirectDraws } from '../../../../backends/webgpu/compute/IndirectDraws'
import { Kernel, WORKGROUP_SIZE } from '../../../../backends/webgpu/compute/Kernel'
import { StorageArray } from '../../../../backends/webgpu/compute/StorageArray'
import type { RenderContext } from '../../../../engine/RenderContext'
import type { CameraView } from '../../../../engine/view/CameraView'
import thinningGlsl from '../../../../backends/glsl/chunks/thinning.glsl?raw'
import { FADE_BAND, MAX_GROWTH, MIN_GROWTH, SECOND_LEVEL_FROM, SHADOW_REACH } from '../../InstanceCollector'
import cullInstancesGlsl from './cullInstances.glsl?raw'
import instanceTablesGlsl from './instanceTables.glsl?raw'
import { PAGE_SIZE } from './PagedTile'
import { PageList } from './PageList'
import { PagePool } from './PagePool'
import { PlanTable } from './PlanTable'
import type { TileSelector } from './TileSelector'

const GLSL = [CULLING_GLSL, thinningGlsl, instanceTablesGlsl, cullInstancesGlsl].join('\n')
const CONSTANTS = { PAGE_SIZE, FADE_BAND, MAX_GROWTH, MIN_GROWTH, SECOND_LEVEL_FROM, SHADOW_REACH }
/** It is more than a new buffer holds, so the kernels never get one that three made only for compiling a draw. */
const MIN_INSTANCES = 64

/** The compute passes that turn one camera's tiles into the instances of all its indirect draws, and their buffers. */
export class InstanceCuller {
  readonly matrices = new StorageArray('vec4', 16)
  readonly attributes = new StorageArray('vec4', 16)
  /** Each of the plan's draws has one for the camera, and then one for shadow maps. */
  readonly draws: IndirectDraws
  readonly plan = new PlanTable()
  private readonly pool = new PagePool()
  private readonly list = new PageList()
  private readonly sums = new StorageArray<Uint32Array>('uint', 1)
  private readonly choices = new StorageArray('vec4', 4 * PAGE_SIZE)
  private readonly buffers: Record<string, StorageArray<Float32Array | Uint32Array>>
  private readonly culling: CullingUniforms
  private readonly kernels: Kernel[]
  private hasRun = false

  constructor(
    indexCounts: readonly number[],
    private readonly view: CameraView,
    private readonly context: RenderContext,
  ) {
    this.draws = new IndirectDraws(indexCounts.flatMap((count) => [count, count]))
    this.culling = new CullingUniforms(context.environment, computeQueueOf(context))
    this.buffers = {
      plantRows: this.pool.rows,
      pageList: this.list.rows,
      planTable: this.plan.rows,
      sums: this.sums,
      choices: this.choices,
      instanceMatrices: this.matrices,
      instanceAttributes: this.attributes,
    }
    this.kernels = ['CHOOSE_PASS', 'SUM_PASS', 'WRITE_PASS'].map(
      (pass) =>
        new Kernel({
          name: 'foliage culling',
          glsl: GLSL,
          defines: { ...CONSTANTS, [pass]: true },
          uniforms: { ...this.culling.uniforms, ...this.plan.uniforms, ...this.list.uniforms },
          buffers: { ...this.buffers, draws: this.draws },
        }),
    )
  }

  get bytes(): number {
    return this.hasRun ? Object.values(this.buffers).reduce((sum, { bytes }) => sum + bytes, 0) : 0
  }

  /** Selects the tiles and queues the passes. Returns whether it has replaced the buffers of the instances. */
  cull(selectors: readonly TileSelector[]): boolean {
    const { pool, list, plan, kernels, view, context } = this
    const { ground, anchor } = context.environment
    let instances = 0
    pool.begin()
    for (let index = 0; index < selectors.length; index++) {
      selectors[index].select(pool, ground, context.backend.hasShadows)
      instances += selectors[index].mostInstances
    }
    if (instances === 0) return false
    pool.finish()
    list.write(selectors, pool, plan, anchor)

    const pages = list.uniforms.pageCount.value
    this.sums.reserve(2 * plan.uniforms.planRows.value + pages * plan.uniforms.countsPerPage.value)
    this.choices.reserve(pages)
    this.matrices.reserve(Math.max(instances, MIN_INSTANCES))
    const isReplaced = this.attributes.reserve(Math.max(instances, MIN_INSTANCES))
    kernels[0].workgroups = Math.ceil(pages / WORKGROUP_SIZE)
    kernels[2].workgroups = Math.ceil((pages * PAGE_SIZE) / WORKGROUP_SIZE)
    this.culling.set(view, view.frustum.planes, false)
    for (let pass = 0; pass < kernels.length; pass++) computeQueueOf(context).add(kernels[pass])
    this.hasRun = true
    return isReplaced
  }

  dispose(): void {
    for (const part of [...this.kernels, ...Object.values(this.buffers), this.draws]) part.dispose()
  }
}
