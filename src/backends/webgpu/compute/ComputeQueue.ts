import type { Camera } from 'three'
import type { ComputeNode, WebGPURenderer } from 'three/webgpu'
import type { RenderContext } from '../../../engine/RenderContext'
import type { Kernel } from './Kernel'
import { StorageArray } from './StorageArray'

/** Something that fills its list of casters before each shadow map is drawn. */
export interface ShadowCuller {
  cullCasters(shadowCamera: Camera): void
}

/** Collects the kernels that one camera's pass needs, and runs them in order, in one submit before that pass. */
export class ComputeQueue {
  /** The slopes of the `Horizon`. */
  readonly horizon = new StorageArray('float', 1)
  private readonly shadowCullers: ShadowCuller[] = []
  private readonly waiting: (ComputeNode | undefined)[] = []
  private count = 0
  private lastShadowRender = -1
  /** Three takes a whole array of nodes, so one of each length is kept. */
  private readonly batches: ComputeNode[][] = []
  private slopes: Float32Array | undefined

  constructor(private readonly renderer: WebGPURenderer) {}

  /** A kernel may be added once before each submit. */
  add({ node }: Kernel): void {
    this.waiting[this.count++] = node
  }

  useHorizon(slopes: Float32Array): void {
    this.slopes = slopes
  }

  addShadowCuller(culler: ShadowCuller): void {
    this.shadowCullers.push(culler)
  }

  removeShadowCuller(culler: ShadowCuller): void {
    this.shadowCullers.splice(this.shadowCullers.indexOf(culler) >>> 0, 1)
  }

  /**
   * Call it before each draw into a shadow map. The first call for a map culls every list's casters. Three submits the
   * map's draws only when it has recorded them all, so they come after these kernels.
   */
  beforeShadow(shadowCamera: Camera): void {
    const { shadowCullers } = this
    const { calls } = this.renderer.info.render
    if (calls === this.lastShadowRender) return
    this.lastShadowRender = calls
    for (let at = 0; at < shadowCullers.length; at++) shadowCullers[at].cullCasters(shadowCamera)
    this.submit()
  }

  submit(): void {
    const { waiting, slopes, horizon } = this
    if (this.count === 0) return
    if (slopes) {
      horizon.reserve(slopes.length)
      horizon.array.set(slopes)
      horizon.upload(0, slopes.length)
    }
    const batch = (this.batches[this.count] ??= [])
    for (let at = 0; at < this.count; at++) batch[at] = waiting[at]!
    this.count = 0
    this.slopes = undefined
    this.renderer.compute(batch)
    waiting.fill(undefined)
  }

  dispose(): void {
    this.horizon.dispose()
  }
}

/** Returns the queue of a terrain whose back end has one, as it does wherever a GPU draw list is used. */
export function computeQueueOf({ backend }: RenderContext): ComputeQueue {
  return (backend as unknown as { computeQueue: ComputeQueue }).computeQueue
}
