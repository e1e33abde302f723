import { flyTo } from '../stories/parts/flightPath'
import { measureFrameTimes } from './frameTimes.js'
import { VALLEY } from './sceneProps.jsx'
import { Stage } from './Stage.jsx'

const MEBIBYTE = 2 ** 20
const BUDGETS = {
  medium: { triangles: 800_000, draws: 120, mebibytes: 128 },
  low: { triangles: 300_000, draws: 120, mebibytes: 48 },
}
const VIEWS = [
  { name: 'at eye level', height: 1.7 },
  { name: 'from 300 m up', height: 300 },
]
const STOPS_METRES = [400, 800, 1200]
const TIMED_ROUNDS = 3

/** Switches the shadows from frame to frame, so that one terrain serves for both. Three keeps both sets of programs. */
function timeShadows(stage) {
  const { settings } = stage.store.getState().scene.getObjectByName('Sward daylight')
  const frames = [false, true].map((shadows) => ({
    draw() {
      settings.shadows = shadows
      stage.draw()
    },
    readPixels: (...size) => stage.readPixels(...size),
  }))
  const [without, withShadows] = measureFrameTimes(frames, TIMED_ROUNDS, 1)
  return [
    { name: '  ms a frame', sward: withShadows },
    { name: '  times the frame without shadows', sward: withShadows / without, atMost: 1.5, digits: 2 },
  ]
}

/** The most that is held while the viewer turns round at each of a few stops. */
async function mostMebibytes(stage) {
  let most = 0
  for (const metres of [0, ...STOPS_METRES]) {
    flyTo(stage, metres)
    for (let turn = 0; turn < 4; turn++) {
      stage.camera.rotation.y += Math.PI / 2
      await stage.terrain.settled()
      stage.draw()
      stage.draw()
      most = Math.max(most, stage.counter.read().bytes / MEBIBYTE)
    }
  }
  return most
}

/** The alpine valley at one quality: from its floor, from above it, and on a way across. */
export async function measureLandscape(quality) {
  const budget = BUDGETS[quality]
  const stage = await Stage.mount({ ...VALLEY, terrainProps: { ...VALLEY.terrainProps, quality } })
  const rows = []
  const screenshots = {}
  for (const { name, height } of VIEWS) {
    stage.skipDraws()
    await stage.look({ height, degreesDown: 0 })
    stage.skipDraws(false)
    const { triangles, draws } = await stage.countFrame()
    screenshots[height] = stage.screenshot()
    rows.push(
      { name: `${name}: triangles`, sward: triangles, atMost: budget.triangles },
      { name: '  draws', sward: draws, atMost: budget.draws },
      { name: '  MiB', sward: stage.counter.read().bytes / MEBIBYTE, atMost: budget.mebibytes, digits: 1 },
    )
    if (height === VIEWS[0].height) rows.push(...timeShadows(stage))
  }
  stage.skipDraws()
  rows.push({ name: 'most MiB on the way', sward: await mostMebibytes(stage), atMost: budget.mebibytes, digits: 1 })
  stage.close()
  return { rows, screenshots }
}
