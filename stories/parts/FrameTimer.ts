import type { WebGLRenderer } from 'three'
import { GPUTimer, type WebGPURenderer } from 'three/webgpu'

/** Times frames on the GPU, whose answers come a few frames later. */
export interface FrameTimer {
  /** Milliseconds, in the order of the frames. */
  readonly times: number[]
  /** Safari and most phones cannot time the GPU. */
  readonly isSupported: boolean
  readonly gpuName: string
  time(draw: () => void): void
  dispose(): void
}

interface TimerExtension {
  TIME_ELAPSED_EXT: number
  GPU_DISJOINT_EXT: number
}

class WebGLTimer implements FrameTimer {
  readonly times: number[] = []
  readonly isSupported: boolean
  readonly gpuName: string
  private readonly extension: TimerExtension | null
  private readonly waiting: WebGLQuery[] = []

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.extension = gl.getExtension('EXT_disjoint_timer_query_webgl2')
    this.isSupported = this.extension !== null
    this.gpuName = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)
  }

  time(draw: () => void): void {
    const { gl, extension, waiting } = this
    if (!extension) return draw()
    waiting.push(gl.createQuery())
    gl.beginQuery(extension.TIME_ELAPSED_EXT, waiting.at(-1)!)
    draw()
    gl.endQuery(extension.TIME_ELAPSED_EXT)
    // After a change of clock speed or of context, the answers in flight mean nothing.
    if (gl.getParameter(extension.GPU_DISJOINT_EXT)) return this.dispose()
    while (waiting.length > 0 && gl.getQueryParameter(waiting[0], gl.QUERY_RESULT_AVAILABLE)) {
      this.times.push(gl.getQueryParameter(waiting[0], gl.QUERY_RESULT) / 1e6)
      gl.deleteQuery(waiting.shift()!)
    }
  }

  dispose(): void {
    for (const query of this.waiting.splice(0)) this.gl.deleteQuery(query)
  }
}

function createWebGPUTimer(renderer: WebGPURenderer, { vendor, architecture }: GPUAdapterInfo): FrameTimer {
  const timer = new GPUTimer(renderer)
  const times: number[] = []
  return {
    times,
    isSupported: renderer.hasFeature('timestamp-query'),
    gpuName: `WebGPU on ${vendor} ${architecture}`,
    time(draw) {
      timer.begin()
      draw()
      void timer.end().then((timing) => timing && times.push(timing.delta))
    },
    dispose() {},
  }
}

export function createFrameTimer(renderer: WebGLRenderer | WebGPURenderer): FrameTimer {
  const { device } = ('backend' in renderer ? renderer.backend : {}) as { device?: GPUDevice }
  if (device) return createWebGPUTimer(renderer as WebGPURenderer, device.adapterInfo)
  return new WebGLTimer(renderer.getContext() as WebGL2RenderingContext)
}
