import { Vector2, type DataTexture } from 'three'
import type { WebGPURenderer } from 'three/webgpu'
import { POOL_ROW } from '../../engine/Backend'
import { WordTexture } from '../glsl/WordTexture'

/** What is used of three's back end. The WebGL 2 fallback has no device. */
interface NativeBackend {
  device?: { queue: { writeTexture(target: object, words: Uint32Array, layout: object, size: object): void } }
  get(texture: DataTexture): { texture: object }
}

/** A word texture on `WebGPURenderer`. */
export class WebGPUWordTexture extends WordTexture<WebGPURenderer> {
  private readonly corner = new Vector2()
  private readonly target = { texture: {}, origin: { y: 0 } }
  private readonly layout = { offset: 0, bytesPerRow: 0 }
  private readonly size = { width: POOL_ROW, height: 0 }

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
    const staging = this.wrap(this.words.subarray(start * rowLength, end * rowLength))
    staging.needsUpdate = true
    this.renderer.copyTextureToTexture(staging, this.texture, null, this.corner.set(0, start))
    staging.dispose()
  }
}
