/** If no frame runs for this long, a pending `settled()` streams tiles from a timer instead. */
const IDLE_MILLISECONDS = 100
const TICK_MILLISECONDS = 8

export interface SettlingHost {
  /** Does one frame's streaming. */
  step(): void
  /** Whether all that the camera sees now is drawable. */
  isSettled(): boolean
}

/** Holds the pending promises of `settled()`. It polls, so that they resolve whether or not frames are running. */
export class Settling {
  private waiting: { resolve(): void; reject(error: unknown): void; passes: number }[] = []
  private timer: ReturnType<typeof setTimeout> | undefined
  private lastFrame = -Infinity

  constructor(private readonly host: SettlingHost) {}

  wait(): Promise<void> {
    const promise = new Promise<void>((resolve, reject) => this.waiting.push({ resolve, reject, passes: 0 }))
    // The error also reaches the error boundary, so a promise that nobody awaits need not report it again.
    promise.catch(() => {})
    this.timer ??= setTimeout(this.tick)
    return promise
  }

  noteFrame(): void {
    if (this.timer !== undefined) this.lastFrame = performance.now()
  }

  /**
   * An inline function prop is a new function at every render, so its tiles are never up to date. A promise therefore
   * resolves once every tile has been rebuilt since the call. The first pass to end began before the call, so it waits
   * for the second.
   */
  noteResampled(): void {
    for (const waiter of this.waiting) if (++waiter.passes === 2) waiter.resolve()
    this.waiting = this.waiting.filter(({ passes }) => passes < 2)
    if (this.waiting.length === 0) this.finish()
  }

  finish(failure?: Error): void {
    clearTimeout(this.timer)
    this.timer = undefined
    // The next wait must not trust a frame that ran before it began, since the scene may have changed after that frame.
    this.lastFrame = -Infinity
    for (const { resolve, reject } of this.waiting.splice(0)) {
      if (failure) reject(failure)
      else resolve()
    }
  }

  private readonly tick = () => {
    this.timer = setTimeout(this.tick, TICK_MILLISECONDS)
    if (performance.now() - this.lastFrame > IDLE_MILLISECONDS) this.host.step()
    if (this.host.isSettled()) this.finish()
  }
}
