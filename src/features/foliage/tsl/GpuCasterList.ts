import type { Camera, IUniform } from 'three'
import type { BlockTable } from '../../../backends/webgpu/compute/BlockTable'
import { computeQueueOf, type ComputeQueue, type ShadowCuller } from '../../../backends/webgpu/compute/ComputeQueue'
import { CullingUniforms } from '../../../backends/webgpu/compute/CullingUniforms'
import { IndirectDraws } from '../../../backends/webgpu/compute/IndirectDraws'
import { Kernel } from '../../../backends/webgpu/compute/Kernel'
import { withBlocks } from '../../../backends/webgpu/compute/RunCuller'
import { StorageArray } from '../../../backends/webgpu/compute/StorageArray'
import type { RenderContext } from '../../../engine/RenderContext'
import type { CameraView } from '../../../engine/view/CameraView'
import { CullingFrustum } from '../../../engine/view/CullingFrustum'
import { NEAR_INSTANCE } from '../far/ImpostorDrawList'
import cullCastersGlsl from './cullCasters.glsl?raw'
import { RunImage } from './RunImage'
import { treeKernel } from './treeKernel'

/** The far trees that cast shadows. Three submits each shadow map by itself, so one list serves them all in turn. */
export class GpuCasterList implements ShadowCuller {
  readonly image = new RunImage()
  readonly draws = new IndirectDraws([6 * NEAR_INSTANCE])
  private readonly counter = new StorageArray<Uint32Array>('uint', 1)
  private readonly frustum = new CullingFrustum()
  private readonly culling: CullingUniforms
  private readonly kernel: Kernel
  private readonly queue: ComputeQueue

  constructor(
    private readonly table: BlockTable,
    uniforms: Record<string, IUniform>,
    private readonly view: CameraView,
    private readonly context: RenderContext,
  ) {
    const queue = (this.queue = computeQueueOf(context))
    this.culling = new CullingUniforms(context.environment, queue)
    const buffers = { draws: this.draws, rowCount: { type: 'uint', attribute: this.counter.attribute, isAtomic: true } }
    const own = treeKernel(cullCastersGlsl, { ...this.culling.uniforms, ...uniforms }, buffers, this.image)
    this.kernel = new Kernel(withBlocks(own, table, queue))
    queue.addShadowCuller(this)
  }

  cullCasters(shadowCamera: Camera): void {
    const { table, view, frustum } = this
    if (!view.isActive || table.plants === 0) return
    frustum.update(shadowCamera, this.context.root.matrixWorld)
    this.image.reserve(Math.ceil(table.plants / NEAR_INSTANCE) + table.blockCount.value)
    this.culling.set(view, frustum.planes, false)
    this.queue.add(this.kernel)
  }

  dispose(): void {
    this.queue.removeShadowCuller(this)
    for (const part of [this.kernel, this.image, this.draws, this.counter]) part.dispose()
  }
}
