/** Gives every listener every value once and in order, even if a listener emits another or throws. */
export class Listeners<Value> {
  private readonly listeners = new Set<(value: Value) => void>()
  private readonly queue: [listener: (value: Value) => void, value: Value][] = []
  isCalling = false

  /** Returns a function that removes the listener. It does not receive values that were queued before it was added. */
  add(listener: (value: Value) => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  /** Each listener gets a value of its own from `create`. */
  enqueue(create: () => Value): void {
    for (const listener of this.listeners) this.queue.push([listener, create()])
  }

  /** Delivers the queue and returns the errors that listeners threw. A nested call leaves the work to the outer one. */
  flush(): unknown[] {
    if (this.isCalling) return []
    this.isCalling = true
    const errors = []
    for (const [listener, value] of this.queue) {
      try {
        if (this.listeners.has(listener)) listener(value)
      } catch (error) {
        errors.push(error)
      }
    }
    this.queue.length = 0
    this.isCalling = false
    return errors
  }
}
