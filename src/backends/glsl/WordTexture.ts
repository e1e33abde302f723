import { DataTexture, RedIntegerFormat, RGBAIntegerFormat, RGIntegerFormat, UnsignedIntType, type Texture } from 'three'
import { POOL_ROW, type InstancePool } from '../../engine/Backend'

const FORMATS = { 1: RedIntegerFormat, 2: RGIntegerFormat, 4: RGBAIntegerFormat }

interface TextureRenderer {
  initTexture(texture: Texture): void
  copyTextureToTexture(source: Texture, target: Texture): void
}

/** An integer texture that can grow and be updated in ranges. Each back end uploads a range in its own way. */
export abstract class WordTexture<Renderer extends TextureRenderer> implements InstancePool {
  texture: DataTexture
  words: Uint32Array

  constructor(
    protected readonly renderer: Renderer,
    protected readonly wordsPerTexel: 1 | 2 | 4,
    rows: number,
  ) {
    this.words = new Uint32Array(rows * POOL_ROW * wordsPerTexel)
    this.texture = this.allocate()
  }

  abstract upload(first: number, count: number): void

  /** Keeps the contents, and copies them on the GPU, so that growing uploads nothing. */
  grow(rows: number): void {
    const { texture: old, words } = this
    const length = rows * POOL_ROW * this.wordsPerTexel
    const fits = words.buffer.byteLength >= 4 * length
    // The array doubles although the texture grows in small steps, because copying it at each step would stall a frame.
    this.words = new Uint32Array(fits ? words.buffer : new ArrayBuffer(2 * 4 * length), 0, length)
    if (!fits) this.words.set(words)
    this.texture = this.allocate()
    this.renderer.copyTextureToTexture(old, this.texture)
    old.dispose()
  }

  dispose(): void {
    this.texture.dispose()
  }

  /** Makes a texture of whole rows of words, without copying them. */
  protected wrap(words: Uint32Array): DataTexture {
    const rows = words.length / (POOL_ROW * this.wordsPerTexel)
    return new DataTexture(words, POOL_ROW, rows, FORMATS[this.wordsPerTexel], UnsignedIntType)
  }

  private allocate(): DataTexture {
    const texture = this.wrap(this.words)
    texture.needsUpdate = true
    texture.source.dataReady = false
    this.renderer.initTexture(texture)
    texture.source.dataReady = true
    return texture
  }
}
