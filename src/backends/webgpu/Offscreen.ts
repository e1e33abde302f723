import type { Camera, Mesh, Object3D, RenderTarget } from 'three'
import { RendererUtils, type WebGPURenderer } from 'three/webgpu'
import type { Picture } from '../glsl/Picture'
import { PassNodeMaterial } from './PassNodeMaterial'

function reverseRows(bytes: Uint8Array, rows: number): Uint8Array {
  const reversed = new Uint8Array(bytes.length)
  const length = bytes.length / rows
  for (let row = 0; row < rows; row++)
    reversed.set(bytes.subarray(row * length, (row + 1) * length), (rows - 1 - row) * length)
  return reversed
}

/** The WebGL 2 fallback leaves a target bound, and would try to bind it again after its disposal, with a warning. */
function unbindTarget({ backend }: WebGPURenderer): void {
  const { gl, state } = backend as {
    gl?: WebGL2RenderingContext
    state?: { bindFramebuffer(target: number, framebuffer: null): void }
  }
  if (gl) state!.bindFramebuffer(gl.FRAMEBUFFER, null)
}

/** Draws into render targets. The app's renderer settings are ignored for each draw, and restored after it. */
export class Offscreen {
  private savedState = {} as ReturnType<typeof RendererUtils.saveRendererState>
  private wasXr = false

  constructor(private readonly renderer: WebGPURenderer) {}

  render(object: Object3D, camera: Camera, target: RenderTarget, layer?: number): void {
    this.begin(target, layer)
    try {
      this.renderer.render(object, camera)
    } finally {
      this.end()
    }
  }

  async read({ object, camera, target, signal }: Picture): Promise<Uint8Array> {
    const { renderer } = this
    signal?.throwIfAborted()
    this.begin(target)
    const compiling = renderer.compileAsync(object, camera)
    this.end()
    await compiling
    signal?.throwIfAborted()
    this.render(object, camera, target)
    const bytes = (await renderer.readRenderTargetPixelsAsync(target, 0, 0, target.width, target.height)) as Uint8Array
    unbindTarget(renderer)
    // Three takes the padding off WebGPU's rows, but leaves them in each back end's own order.
    const startsAtTop = 'isWebGPUBackend' in renderer.backend
    const isUpsideDown = (object as Mesh).material instanceof PassNodeMaterial
    return startsAtTop === isUpsideDown ? bytes : reverseRows(bytes, target.height)
  }

  private begin(target: RenderTarget, layer = 0): void {
    const { renderer } = this
    this.wasXr = renderer.xr.enabled
    this.savedState = RendererUtils.resetRendererState(renderer, this.savedState)
    renderer.xr.enabled = false
    renderer.setClearColor(0, 0)
    renderer.setRenderTarget(target, layer)
  }

  private end(): void {
    this.renderer.xr.enabled = this.wasXr
    RendererUtils.restoreRendererState(this.renderer, this.savedState)
  }
}
