/** Work that yields wherever it may be paused. */
export type Steps<Result> = Generator<void, Result>

const SLICE_MILLISECONDS = 6

/** Runs work on the main thread, and pauses it often enough that frames are drawn in between. */
export async function runInSlices<Result>(steps: Steps<Result>): Promise<Result> {
  for (let began = performance.now(); ;) {
    const step = steps.next()
    if (step.done) return step.value
    if (performance.now() - began < SLICE_MILLISECONDS) continue
    await new Promise((resolve) => setTimeout(resolve))
    began = performance.now()
  }
}
