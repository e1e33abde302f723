import type { BufferGeometry } from 'three'
import { IndirectStorageBufferAttribute } from 'three/webgpu'
import type { KernelBuffer } from './Kernel'

/** The indices, the instances, the first index, the base vertex and the first instance. */
const WORDS_PER_DRAW = 5

/**
 * The arguments of several draws of indexed geometry. A kernel that has it as `draws` sets their instances with
 * `setInstances` in `indirectDraws.glsl`.
 */
export class IndirectDraws implements KernelBuffer {
  readonly type = 'uint'
  readonly attribute: IndirectStorageBufferAttribute

  /** Takes the number of indices in each draw. */
  constructor(indexCounts: readonly number[]) {
    this.attribute = new IndirectStorageBufferAttribute(
      new Uint32Array(indexCounts.length * WORDS_PER_DRAW),
      WORDS_PER_DRAW,
    )
    indexCounts.forEach((count, draw) => this.attribute.setX(draw, count))
  }

  /** Makes a geometry use one of the draws. Three still skips it if its own count of instances is 0. */
  attach(geometry: BufferGeometry, draw: number): void {
    geometry.setIndirect(this.attribute, 4 * WORDS_PER_DRAW * draw)
  }

  /** Changes a draw's number of indices, and leaves the instances that a kernel has set. */
  setIndexCount(draw: number, count: number): void {
    const { attribute } = this
    if (attribute.getX(draw) === count) return
    attribute.setX(draw, count).addUpdateRange(WORDS_PER_DRAW * draw, 1)
    attribute.needsUpdate = true
  }

  dispose(): void {
    this.attribute.dispose()
  }
}
