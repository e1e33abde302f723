import { Water } from 'sward'
import { FLIGHT_SECONDS, FLIGHT_SPEED, flyTo } from '../stories/parts/flightPath'
import { bytesPerMovingFrame, bytesPerStillFrame } from './frameAllocation.js'
import { MEADOW, VALLEY } from './sceneProps.jsx'
import { Stage } from './Stage.jsx'
import { StreamingWatch } from './StreamingWatch.jsx'

export const FRAME_MS = 1000 / 60
const LONG_FLIGHT_METRES = 10_000
const HOP_METRES = 40
const LAKE = { center: [10, -90], radius: 25 }

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)]
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds))

/** Adds up the time that the main thread spends on workers' messages, and on all that those set off. */
export function timeWorkerMessages() {
  const clock = { total: 0 }
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args)
      let start
      this.addEventListener('message', () => (start = performance.now()))
      // After Sward's own listener, and so after the promises that it settles.
      queueMicrotask(() => this.addEventListener('message', () => (clock.total += performance.now() - start)))
    }
  }
  return clock
}

/** After a jump to new ground, with shaders and models already there. */
async function timeArrival(stage, metres) {
  const start = performance.now()
  flyTo(stage, metres)
  let firstGrass
  let isSettled = false
  const settling = stage.terrain.settled().then(() => (isSettled = true))
  while (!isSettled && firstGrass === undefined) {
    await pause(4)
    if (stage.terrain.stats().plants > 1000) firstGrass = performance.now() - start
  }
  await settling
  const settled = performance.now() - start
  return { firstGrass: firstGrass ?? settled, settled }
}

/** The camera keeps to the clock, so a slow frame gives the workers no extra time. */
async function timeFrames(stage, messages, watch) {
  const times = []
  let mostPending = 0
  const takeOff = performance.now()
  for (let start = takeOff; start - takeOff < FLIGHT_SECONDS * 1000; start = performance.now()) {
    const seconds = (start - takeOff) / 1000
    const before = messages.total
    flyTo(stage, FLIGHT_SPEED * seconds)
    stage.draw()
    const own = performance.now() - start
    watch?.look(seconds)
    await pause(Math.max(0, FRAME_MS - own))
    times.push(own + messages.total - before)
    mostPending = Math.max(mostPending, stage.terrain.stats().pending)
  }
  return { times, mostPending }
}

const frameTimeRows = (times) => [
  { name: 'main-thread ms per frame at 30 m/s, median', sward: percentile(times, 0.5), digits: 1 },
  { name: 'main-thread ms per frame at 30 m/s, 99th percentile', sward: percentile(times, 0.99), digits: 1 },
]

/** Default hills, grass and ferns, flown over. */
export async function measureFlight() {
  const messages = timeWorkerMessages()
  const alone = await Stage.open({ ...MEADOW, terrainProps: { workers: 0 } })
  const wholeView = (await timeArrival(alone, -5000)).settled
  alone.close()

  const stage = await Stage.open(MEADOW)
  const standing = await stage.countFrame()
  stage.skipDraws()
  const arrival = await timeArrival(stage, -5000)
  await timeArrival(stage, 0)
  stage.draw()
  const { times, mostPending } = await timeFrames(stage, messages)
  let mostBytes = 0
  for (let metres = 0; metres <= LONG_FLIGHT_METRES; metres += HOP_METRES) {
    flyTo(stage, metres)
    await stage.terrain.settled()
    stage.draw()
    mostBytes = Math.max(mostBytes, stage.counter.read().bytes)
  }
  const allocated = { moving: await bytesPerMovingFrame(stage), still: await bytesPerStillFrame(stage) }
  stage.close()

  const rows = [
    { name: 'ms to the first grass on new ground', sward: arrival.firstGrass },
    { name: 'ms to settled() on new ground', sward: arrival.settled },
    { name: 'ms to build the whole view on the main thread', sward: wholeView },
    ...frameTimeRows(times),
    { name: '  share of the whole view', sward: percentile(times, 0.99) / wholeView, atMost: 0.1, digits: 3 },
    { name: 'most tiles pending at 30 m/s', sward: mostPending },
    { name: 'most MiB held over 10 km', sward: mostBytes / 2 ** 20, atMost: 64, digits: 1 },
    { name: 'bytes uploaded in a frame, standing still', sward: standing.uploadedBytes, atMost: 0 },
    { name: 'bytes allocated in a frame, standing still', sward: allocated.still, atMost: 0 },
    { name: 'bytes allocated in a frame at 30 m/s, with no tile arriving', sward: allocated.moving },
  ]
  return { rows }
}

/** The alpine valley with a lake in it, flown through in real time. */
export async function measureValleyFlight() {
  const messages = timeWorkerMessages()
  const watch = new StreamingWatch()
  const children = (
    <>
      {VALLEY.children}
      <Water areas={[LAKE]} />
      {watch.probe}
    </>
  )
  const stage = await Stage.mount({ ...VALLEY, children, isCounted: false })
  stage.skipDraws()
  await stage.look({ height: 1.7, degreesDown: 0 })
  await timeArrival(stage, 0)
  stage.draw()
  const still = await bytesPerStillFrame(stage)
  const { times, mostPending } = await timeFrames(stage, messages, watch)
  const { settled } = await timeArrival(stage, FLIGHT_SPEED * FLIGHT_SECONDS)
  stage.close()

  const rows = [
    { name: 'frames at 30 m/s', sward: times.length },
    { name: '  with a hole', sward: watch.framesWithHole, atMost: 0 },
    ...frameTimeRows(times),
    { name: 'seconds that a tile in view is late, median', sward: percentile(watch.waits, 0.5), digits: 2 },
    { name: 'seconds that a tile in view is late, at most', sward: Math.max(...watch.waits), digits: 2 },
    { name: 'most tiles pending', sward: mostPending },
    { name: 'ms to settled() after stopping', sward: settled },
    { name: 'bytes allocated in a frame, standing still', sward: still, atMost: 0 },
  ]
  return { rows }
}
