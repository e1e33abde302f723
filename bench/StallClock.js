const TICK_MS = 2

/**
 * Finds the longest that the main thread stands still, as the gap between two ticks of a timer. The time inside WebGL's
 * calls is kept apart, since it is the driver's: it waits there for compiles, uploads and a full command queue.
 */
export class StallClock {
  /** The longest stall, less its time in the driver. */
  longestOwn = 0
  /** The most time in the driver during one stall. */
  longestInDriver = 0
  totalInDriver = 0
  #inDriver = 0
  #lastTick = performance.now()
  #timer = setInterval(() => this.#tick(), TICK_MS)

  /** Make it before any canvas has a context. */
  constructor() {
    const { prototype } = WebGL2RenderingContext
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype)))
      if (typeof value === 'function' && name !== 'constructor') this.#time(prototype, name)
    this.#time(HTMLCanvasElement.prototype, 'getContext')
  }

  stop() {
    clearInterval(this.#timer)
    this.#tick()
  }

  #time(prototype, name) {
    const original = prototype[name]
    const add = (milliseconds) => (this.#inDriver += milliseconds)
    prototype[name] = function (...args) {
      const start = performance.now()
      const result = original.apply(this, args)
      add(performance.now() - start)
      return result
    }
  }

  #tick() {
    const now = performance.now()
    this.longestOwn = Math.max(this.longestOwn, now - this.#lastTick - this.#inDriver)
    this.longestInDriver = Math.max(this.longestInDriver, this.#inDriver)
    this.totalInDriver += this.#inDriver
    this.#inDriver = 0
    this.#lastTick = now
  }
}
