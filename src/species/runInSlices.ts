/** Work that can pause at each `yield`. */
export type Steps<Result = void> = Generator<void, Result, void>

const SLICE_MILLISECONDS = 3

/** Resolves when all the work that has been handed in so far is done. */
let queue = Promise.resolve()

/**
 * Runs the steps a few milliseconds at a time, so that frames are drawn in between. They wait for earlier work, since
 * the slices of a dozen plants at once would add up to a stall.
 */
export function runInSlices<Result>(steps: Steps<Result>): Promise<Result> {
  const result = queue.then(() => runAlone(steps))
  queue = Promise.allSettled([result]).then(() => {})
  return result
}

function runAlone<Result>(steps: Steps<Result>): Promise<Result> {
  // Messages, unlike timers, are not slowed down when they nest or when the tab is hidden.
  const { port1, port2 } = new MessageChannel()
  return new Promise<Result>((resolve, reject) => {
    port1.onmessage = () => {
      try {
        const end = performance.now() + SLICE_MILLISECONDS
        do {
          const step = steps.next()
          if (step.done) return resolve(step.value)
        } while (performance.now() < end)
        port2.postMessage(null)
      } catch (error) {
        reject(error)
      }
    }
    port2.postMessage(null)
  }).finally(() => port1.close())
}
