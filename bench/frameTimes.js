const WARM_UP_ROUNDS = 2
const TIMED_ROUNDS = 11

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** Each stage's median frame time in milliseconds. They take turns, so that other load falls on all alike. */
export function measureFrameTimes(stages, timedRounds = TIMED_ROUNDS, warmUpRounds = WARM_UP_ROUNDS) {
  const times = stages.map(() => [])
  for (let round = 0; round < warmUpRounds + timedRounds; round++) {
    stages.forEach((stage, i) => {
      const start = performance.now()
      stage.draw()
      stage.readPixels(1, 1)
      times[i].push(performance.now() - start)
    })
  }
  return times.map((samples) => median(samples.slice(warmUpRounds)))
}
