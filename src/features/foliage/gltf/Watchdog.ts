import { GltfError } from './GltfError'

/** Seconds without any progress after which a load is given up. */
export const STALL_SECONDS = 30

/** Fails a load that has stopped making progress. A slow load that keeps receiving data is never cut off. */
export class Watchdog {
  /** Aborts when the load has ended, however it did. */
  readonly controller = new AbortController()
  readonly signal = this.controller.signal
  private readonly stalled = new Promise<never>((_, reject) =>
    this.signal.addEventListener('abort', () => reject(this.signal.reason)),
  )
  private timer: ReturnType<typeof setTimeout> | undefined
  private problem = ''
  private seconds = STALL_SECONDS

  /** Starts a stage of the load. `problem` is the message if it stalls. */
  expect(problem: string, seconds = STALL_SECONDS): void {
    this.problem = problem
    this.seconds = seconds
    this.noteProgress()
  }

  /** Runs a stage that ends with a promise, and rejects with `problem` if it stalls. */
  wait<Value>(promise: Value | Promise<Value>, problem: string): Promise<Value> {
    this.expect(problem)
    return Promise.race([promise, this.stalled])
  }

  readonly noteProgress = (): void => {
    clearTimeout(this.timer)
    if (!this.signal.aborted)
      this.timer = setTimeout(() => this.controller.abort(new GltfError(this.problem)), this.seconds * 1000)
  }

  stop(): void {
    clearTimeout(this.timer)
    this.controller.abort()
  }
}
