/** Work that can pause at each `yield`. */
export type Steps<Result = void> = Generator<void, Result, void>

const SLICE_MILLISECONDS = 3

/** Runs the steps a few milliseconds at a time, so that frames are drawn in between. */
export function runInSlices<Result>(steps: Steps<Result>): Promise<Result> {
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
