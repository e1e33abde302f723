import {
  Box2,
  DataTexture,
  RedIntegerFormat,
  RGBAIntegerFormat,
  RGIntegerFormat,
  UnsignedIntType,
  type WebGLRenderer,
} from 'three'
import { POOL_ROW, type InstancePool } from '../../engine/Backend'

const FORMATS = { 1: RedIntegerFormat, 2: RGIntegerFormat, 4: RGBAIntegerFormat }

/** An integer texture that can grow and be updated in ranges. A copy in memory restores it after a lost context. */
export class WordTexture implements InstancePool {
  texture: DataTexture
  words: Uint32Array
  /** The source of uploads. It is never drawn with, so three copies from its array and not from a GPU texture. */
  private staging: DataTexture
  private readonly rows = new Box2()

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly wordsPerTexel: 1 | 2 | 4,
    rows: number,
  ) {
    this.words = new Uint32Array(rows * POOL_ROW * wordsPerTexel)
    this.staging = this.wrap(rows)
    this.texture = this.allocate(rows)
  }

  /** Keeps the contents, and copies them on the GPU, so that growing uploads nothing. */
  grow(rows: number): void {
    const { texture: old, words } = this
    const length = rows * POOL_ROW * this.wordsPerTexel
    const fits = words.buffer.byteLength >= 4 * length
    // The array doubles although the texture grows in small steps, because copying it at each step would stall a frame.
    this.words = new Uint32Array(fits ? words.buffer : new ArrayBuffer(2 * 4 * length), 0, length)
    if (!fits) this.words.set(words)
    this.staging = this.wrap(rows)
    this.texture = this.allocate(rows)
    this.renderer.initTexture(old)
    this.renderer.copyTextureToTexture(old, this.texture)
    old.dispose()
  }

  upload(first: number, count: number): void {
    if (count === 0) return
    const { min, max } = this.rows
    min.set(0, Math.floor(first / POOL_ROW))
    max.set(POOL_ROW, Math.ceil((first + count) / POOL_ROW))
    this.renderer.copyTextureToTexture(this.staging, this.texture, this.rows, min)
  }

  dispose(): void {
    this.texture.dispose()
  }

  private wrap(rows: number): DataTexture {
    return new DataTexture(this.words, POOL_ROW, rows, FORMATS[this.wordsPerTexel], UnsignedIntType)
  }

  private allocate(rows: number): DataTexture {
    const texture = this.wrap(rows)
    texture.needsUpdate = true
    texture.source.dataReady = false
    this.renderer.initTexture(texture)
    texture.source.dataReady = true
    return texture
  }
}
