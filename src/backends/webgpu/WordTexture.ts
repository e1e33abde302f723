import { DataTexture, RedIntegerFormat, RGBAIntegerFormat, RGIntegerFormat, UnsignedIntType, Vector2 } from 'three'
import type { WebGPURenderer } from 'three/webgpu'
import { POOL_ROW, type InstancePool } from '../../engine/Backend'

const FORMATS = { 1: RedIntegerFormat, 2: RGIntegerFormat, 4: RGBAIntegerFormat }

/** What is used of three's back end. The WebGL 2 fallback has no device. */
interface NativeBackend {
  device?: { queue: { writeTexture(target: object, words: Uint32Array, layout: object, size: object): void } }
  get(texture: DataTexture): { texture: object }
}

/** An integer texture that can grow and be updated in ranges. */
export class WordTexture implements InstancePool {
  texture: DataTexture
  words: Uint32Array
  private readonly corner = new Vector2()
  private readonly target = { texture: {}, origin: { y: 0 } }
  private readonly layout = { offset: 0, bytesPerRow: 0 }
  private readonly size = { width: POOL_ROW, height: 0 }

  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly wordsPerTexel: 1 | 2 | 4,
    rows: number,
  ) {
    this.words = new Uint32Array(rows * POOL_ROW * wordsPerTexel)
    this.texture = this.allocate(rows)
  }

  grow(rows: number): void {
    const { texture: old, words } = this
    const length = rows * POOL_ROW * this.wordsPerTexel
    const fits = words.buffer.byteLength >= 4 * length
    this.words = new Uint32Array(fits ? words.buffer : new ArrayBuffer(2 * 4 * length), 0, length)
    if (!fits) this.words.set(words)
    this.texture = this.allocate(rows)
    this.renderer.copyTextureToTexture(old, this.texture)
    old.dispose()
  }

  upload(first: number, count: number): void {
    if (count === 0) return
    const start = Math.floor(first / POOL_ROW)
    const end = Math.ceil((first + count) / POOL_ROW)
    const rowLength = POOL_ROW * this.wordsPerTexel
    const backend = this.renderer.backend as unknown as NativeBackend
    // Three can only upload a whole texture, so its way needs a new one and a submit for each range.
    if (backend.device) {
      this.target.texture = backend.get(this.texture).texture
      this.target.origin.y = start
      this.layout.offset = 4 * start * rowLength
      this.layout.bytesPerRow = 4 * rowLength
      this.size.height = end - start
      return backend.device.queue.writeTexture(this.target, this.words, this.layout, this.size)
    }
    const staging = this.wrap(this.words.subarray(start * rowLength, end * rowLength), end - start)
    this.renderer.copyTextureToTexture(staging, this.texture, null, this.corner.set(0, start))
    staging.dispose()
  }

  dispose(): void {
    this.texture.dispose()
  }

  private wrap(words: Uint32Array, rows: number): DataTexture {
    const texture = new DataTexture(words, POOL_ROW, rows, FORMATS[this.wordsPerTexel], UnsignedIntType)
    texture.needsUpdate = true
    return texture
  }

  private allocate(rows: number): DataTexture {
    const texture = this.wrap(this.words, rows)
    texture.source.dataReady = false
    this.renderer.initTexture(texture)
    texture.source.dataReady = true
    return texture
  }
}
