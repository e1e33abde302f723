import { DataTexture, RedIntegerFormat, RGBAIntegerFormat, RGIntegerFormat, UnsignedIntType, Vector2 } from 'three'
import type { WebGPURenderer } from 'three/webgpu'
import { POOL_ROW, type InstancePool } from '../../engine/Backend'

const FORMATS = { 1: RedIntegerFormat, 2: RGIntegerFormat, 4: RGBAIntegerFormat }

/** An integer texture that can grow and be updated in ranges. */
export class WordTexture implements InstancePool {
  texture: DataTexture
  words: Uint32Array
  private readonly corner = new Vector2()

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
    const [start, end] = [Math.floor(first / POOL_ROW), Math.ceil((first + count) / POOL_ROW)]
    const rowLength = POOL_ROW * this.wordsPerTexel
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
