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
  private waiting: { resolve(): void; reject(error: unknown): void; rounds: number }[] = []
  private timer: ReturnType<typeof setTimeout> | undefined
  private lastFrame = -Infinity

  constructor(private readonly host: SettlingHost) {}

  wait(): Promise<void> {
    const promise = new Promise<void>((resolve, reject) => this.waiting.push({ resolve, reject, rounds: 0 }))
    // The error also reaches the error boundary, so a promise that nobody awaits need not report it again.
    promise.catch(() => {})
    this.timer ??= setTimeout(this.tick)
    return promise
  }

  noteFrame(): void {
    if (this.timer !== undefined) this.lastFrame = performance.now()
  }

  /** Functions that are new at every render never come to rest: one whole round of sampling after the call must do. */
  noteRound(): void {
    for (const waiter of this.waiting) if (++waiter.rounds === 2) waiter.resolve()
    this.waiting = this.waiting.filter(({ rounds }) => rounds < 2)
    if (this.waiting.length === 0) this.finish()
  }

  finish(failure?: { error: unknown }): void {
    clearTimeout(this.timer)
    this.timer = undefined
    for (const { resolve, reject } of this.waiting.splice(0)) {
      if (failure) reject(failure.error)
      else resolve()
    }
  }

  private readonly tick = () => {
    this.timer = setTimeout(this.tick, TICK_MILLISECONDS)
    if (performance.now() - this.lastFrame > IDLE_MILLISECONDS) this.host.step()
    if (this.host.isSettled()) this.finish()
  }
}
