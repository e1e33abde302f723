import { flyTo } from '../stories/parts/flightPath'

const STEP_METRES = 0.5
const STEPS = 20

/** Sward's part of a frame is its `useFrame`s and its hooks in three's culling; three's own rendering allocates. */
function swardsFrameOf(stage) {
  const state = stage.store.getState()
  const { subscribers } = state.internal
  const hooks = state.scene.getObjectsByProperty('isLOD', true)
  return () => {
    for (let index = 0; index < subscribers.length; index++) subscribers[index].ref.current(state, 1 / 60)
    for (let index = 0; index < hooks.length; index++) hooks[index].update(state.camera)
  }
}

/** The first half of the runs is for the compiler, and a run in which the collector came is negative. */
async function medianBytesPerFrame(runs, frames, run) {
  const figures = []
  while (figures.length < runs) {
    const before = performance.memory.usedJSHeapSize
    await run(frames)
    figures.push((performance.memory.usedJSHeapSize - before) / frames)
  }
  const warm = figures.slice(runs / 2).filter((bytes) => bytes >= 0)
  return Math.round(warm.sort((a, b) => a - b)[warm.length >> 1])
}

export function bytesPerStillFrame(stage) {
  const frame = swardsFrameOf(stage)
  return medianBytesPerFrame(20, 5000, (frames) => {
    for (let count = 0; count < frames; count++) frame()
  })
}

/** At 30 m/s, to and fro over a stretch whose tiles are all there. What a frame leaves for after it is included. */
export async function bytesPerMovingFrame(stage) {
  const places = []
  for (let step = 0; step < STEPS; step++) {
    flyTo(stage, 0.3 + step * STEP_METRES)
    places.push(stage.camera.position.clone())
    await stage.terrain.settled()
  }
  places.push(...places.toReversed())
  const frame = swardsFrameOf(stage)
  return medianBytesPerFrame(200, places.length, async (frames) => {
    for (let count = 0; count < frames; count++) {
      stage.camera.position.copy(places[count])
      await frame()
    }
  })
}
