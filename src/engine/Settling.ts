/** With no frame for this long, a waiting `settled()` does the frames' streaming itself. */
const IDLE_MILLISECONDS = 100
const TICK_MILLISECONDS = 8

export interface SettlingHost {
  /** Does one frame's streaming. */
  step(): void
  /** Whether all that the camera sees now is drawable. */
  isSettled(): boolean
}

/** The promises of `settled()`, which must resolve under any frame loop, and under none. */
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

  /** An inline function is new at every render, so it never settles. One whole pass of sampling after the call is enough. */
  noteResampled(): void {
    for (const waiter of this.waiting) if (++waiter.passes === 2) waiter.resolve()
    this.waiting = this.waiting.filter(({ passes }) => passes < 2)
    if (this.waiting.length === 0) this.finish()
  }

  finish(failure?: Error): void {
    clearTimeout(this.timer)
    this.timer = undefined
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
