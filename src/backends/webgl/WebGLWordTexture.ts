import { Box2, type WebGLRenderer } from 'three'
import { POOL_ROW } from '../../engine/Backend'
import { WordTexture } from '../glsl/WordTexture'

/** A word texture on `WebGLRenderer`. Its copy in memory restores it after a lost context. */
export class WebGLWordTexture extends WordTexture<WebGLRenderer> {
  /** The source of uploads. It is never drawn with, so three copies from its array and not from a GPU texture. */
  private staging = this.wrap(this.words)
  private readonly rows = new Box2()

  override grow(rows: number): void {
    this.renderer.initTexture(this.texture)
    super.grow(rows)
    this.staging = this.wrap(this.words)
  }

  upload(first: number, count: number): void {
    if (count === 0) return
    const { min, max } = this.rows
    min.set(0, Math.floor(first / POOL_ROW))
    max.set(POOL_ROW, Math.ceil((first + count) / POOL_ROW))
    this.renderer.copyTextureToTexture(this.staging, this.texture, this.rows, min)
  }
}
