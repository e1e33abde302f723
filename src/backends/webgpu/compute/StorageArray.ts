import { InterleavedBufferAttribute, MathUtils, type InterleavedBuffer } from 'three'
import { StorageInstancedBufferAttribute } from 'three/webgpu'
import type { KernelBuffer } from './Kernel'

const GROWTH = 1.5
/** WebGPU's default limit for a buffer that a shader binds. */
const MAX_BYTES = 2 ** 27
/** The whole buffer is sent in place of more ranges than this. */
const MAX_RANGES = 1024

/** A growing buffer of rows, which kernels read or write, and which a draw can read as instanced attributes. */
export class StorageArray<Numbers extends Float32Array | Uint32Array = Float32Array> implements KernelBuffer {
  attribute: StorageInstancedBufferAttribute
  /** They are reused, so that an upload allocates nothing. */
  private readonly ranges: { start: number; count: number }[] = []

  /** A row has `rowLength` numbers. A kernel sees all the rows as one array of `type`, such as `vec4` or `uint`. */
  constructor(
    readonly type: string,
    private readonly rowLength: number,
  ) {
    this.attribute = this.allocate(4)
  }

  /** The copy in memory. `reserve` may replace it, and what kernels write never reaches it. */
  get array(): Numbers {
    return this.attribute.array as Numbers
  }

  get bytes(): number {
    return this.array.byteLength
  }

  /** Makes room for this many rows. Returns whether it replaced the buffer, which keeps only what `array` held. */
  reserve(rows: number): boolean {
    const { attribute: old } = this
    if (rows <= old.count) return false
    const most = Math.floor(MAX_BYTES / (4 * this.rowLength))
    if (rows > most)
      throw new Error("Sward: the plants do not fit WebGPU's buffers. Lower their density or fadeDistance, or quality.")
    this.attribute = this.allocate(Math.min(Math.ceil(rows * GROWTH), most))
    this.array.set(old.array)
    old.dispose()
    return true
  }

  /** Sends these rows of `array` to the GPU before the next kernel reads them. */
  upload(first: number, count: number): void {
    if (count === 0) return
    const { updateRanges } = this.attribute
    // Three forgets the ranges only when a kernel runs, which may not happen for a long time.
    const isTooMany = updateRanges.length >= MAX_RANGES
    if (isTooMany) updateRanges.length = 0
    const range = (this.ranges[updateRanges.length] ??= { start: 0, count: 0 })
    range.start = isTooMany ? 0 : first * this.rowLength
    range.count = isTooMany ? this.array.length : count * this.rowLength
    updateRanges.push(range)
    this.attribute.needsUpdate = true
  }

  /** Returns an instanced attribute of some numbers of each row. Make a new one whenever the buffer is replaced. */
  createAttribute(itemSize: number, offset: number): InterleavedBufferAttribute {
    const attribute = new InterleavedBufferAttribute(this.attribute as unknown as InterleavedBuffer, itemSize, offset)
    // Three would otherwise create a buffer that kernels cannot bind, if a draw is the first to use it.
    return Object.assign(attribute, { isStorageBufferAttribute: true })
  }

  dispose(): void {
    this.attribute.dispose()
  }

  private allocate(rows: number): StorageInstancedBufferAttribute {
    const numbers = new (this.type.startsWith('u') ? Uint32Array : Float32Array)(rows * this.rowLength)
    // Three tells by the `uuid` that the buffer of an interleaved attribute has been replaced.
    return Object.assign(new StorageInstancedBufferAttribute(numbers, this.rowLength), {
      uuid: MathUtils.generateUUID(),
    })
  }
}
