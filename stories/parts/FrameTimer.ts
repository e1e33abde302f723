interface TimerExtension {
  TIME_ELAPSED_EXT: number
  GPU_DISJOINT_EXT: number
}

/** Times frames on the GPU with timer queries, whose answers come a few frames later. */
export class FrameTimer {
  /** Milliseconds, in the order of the frames. */
  readonly times: number[] = []
  private readonly extension: TimerExtension | null
  private readonly waiting: WebGLQuery[] = []

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.extension = gl.getExtension('EXT_disjoint_timer_query_webgl2')
  }

  /** Safari and most phones have no timer queries. */
  get isSupported(): boolean {
    return this.extension !== null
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
