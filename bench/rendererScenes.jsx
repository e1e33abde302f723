import { GrassLayer } from 'sward'
import { FLIGHT_SECONDS, FLIGHT_SPEED, flyTo } from '../stories/parts/flightPath'
import { Picture } from '../test/support/Picture'
import { FRAME_MS, timeWorkerMessages } from './flightScene.jsx'
import { forestOf, RANGE } from './forestScene.jsx'
import { growTree } from './forestTrees.js'
import { measureFrameTimes } from './frameTimes.js'
import { GRASS, GROUND } from './referenceScene.jsx'
import { MEADOW, VALLEY } from './sceneProps.jsx'
import { Stage } from './Stage.jsx'
import { timeSward } from './timeSward.js'

const MEBIBYTE = 2 ** 20
const TIMED_ROUNDS = 5
/** A pixel differs visibly if one of its channels differs by more than this, of 255. */
const VISIBLE = 16
/** WebGPURenderer tone-maps the picture in a last pass. */
const OUTPUT_TRIANGLES = 1
const EYE_LEVEL = { name: 'at eye level', height: 1.7, degreesDown: 0 }
const from = (height, degreesDown = 0) => ({ name: `from ${height} m up`, height, degreesDown })

/** Takes a view without rasterising the frames on the way to it. */
async function lookQuickly(stage, view) {
  stage.skipDraws()
  await stage.look(view)
  stage.skipDraws(false)
}

async function costOf(stage) {
  const { triangles, draws } = await stage.countFrame()
  stage.draw()
  const picture = new Picture(stage.store.getState().gl.getContext())
  return { triangles, draws, mebibytes: stage.counter.read().bytes / MEBIBYTE, picture, screenshot: stage.screenshot() }
}

/** Draws each scene on `renderer` and, as its baseline, on WebGLRenderer. */
async function compare(scenes, views, renderer) {
  const rows = []
  const screenshots = {}
  for (const [name, scene] of Object.entries(scenes)) {
    const stages = []
    // WebGPURenderer tone-maps a background colour, and WebGLRenderer does not. Black stays black on both.
    for (const each of [renderer, 'webgl'])
      stages.push(await Stage.mount({ ...scene, background: 'black', renderer: each }))
    for (const view of views) {
      const costs = []
      for (const stage of stages) {
        await lookQuickly(stage, view)
        costs.push(await costOf(stage))
      }
      const [own, webgl] = costs
      const [sward, baseline] = measureFrameTimes(stages, TIMED_ROUNDS, 0)
      rows.push(
        {
          name: `${name} ${view.name}: triangles`,
          sward: own.triangles,
          baseline: webgl.triangles,
          atMost: webgl.triangles + OUTPUT_TRIANGLES,
        },
        { name: '  draws', sward: own.draws, baseline: webgl.draws },
        { name: '  MiB', sward: own.mebibytes, baseline: webgl.mebibytes, digits: 1 },
        { name: '  ms per frame', sward, baseline },
        { name: "  times WebGL's frame", sward: sward / baseline, digits: 2 },
        {
          name: '  share of pixels that differ',
          sward: own.picture.difference(webgl.picture, {}, VISIBLE),
          atMost: 0.05,
          digits: 3,
        },
      )
      screenshots[`${name}-${view.height}`] = own.screenshot
      screenshots[`${name}-${view.height}-webgl`] = webgl.screenshot
    }
    for (const stage of stages) stage.close()
  }
  return { rows, screenshots }
}

/** Returns the mean milliseconds that a frame takes on the main thread, in a flight that keeps to the clock. */
async function fly(scene, renderer, messages) {
  const stage = await Stage.mount({ ...scene, renderer, isCounted: false })
  stage.skipDraws()
  flyTo(stage, 0)
  await stage.terrain.settled()
  stage.draw(1)
  await stage.terrain.settled()
  const sward = timeSward(stage)
  const messagesBefore = messages.total
  let frames = 0
  let drawing = 0
  for (const takeOff = performance.now(); performance.now() - takeOff < FLIGHT_SECONDS * 1000; frames++) {
    flyTo(stage, (FLIGHT_SPEED * (performance.now() - takeOff)) / 1000)
    sward.watchNewHooks()
    const start = performance.now()
    stage.draw()
    const elapsed = performance.now() - start
    drawing += elapsed
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS - elapsed))
  }
  stage.close()
  const arrivals = (messages.total - messagesBefore) / frames
  return { frames, arrivals, own: sward.total / frames + arrivals, whole: drawing / frames + arrivals }
}

async function compareFlights(scene, renderer) {
  const messages = timeWorkerMessages()
  const webgl = await fly(scene, 'webgl', messages)
  const other = await fly(scene, renderer, messages)
  const row = (name, key, digits = 2) => ({ name, sward: other[key], baseline: webgl[key], digits })
  const rows = [
    row('frames at 30 m/s', 'frames', 0),
    row("Sward's main-thread ms per frame, mean", 'own'),
    row("  of which for workers' messages", 'arrivals'),
    {
      name: "  share of WebGL's",
      sward: other.own / webgl.own,
      atMost: renderer === 'webgpu' ? 0.5 : undefined,
      digits: 2,
    },
    row("main-thread ms per frame with three's rendering, mean", 'whole'),
    { name: "  share of WebGL's", sward: other.whole / webgl.whole, digits: 2 },
  ]
  return { rows }
}

/** The scenes that also run on a back end of WebGPURenderer, beside WebGLRenderer. */
export const rendererScenes = {
  reference: (renderer) =>
    compare(
      { grass: { terrainProps: GROUND, children: <GrassLayer {...GRASS} /> } },
      [EYE_LEVEL, from(12, 25)],
      renderer,
    ),
  async forest(renderer) {
    const pine = forestOf({ model: await growTree('Pine Medium', 20) }, RANGE)
    return compare({ pine, spruce: forestOf({ type: 'spruce' }, RANGE) }, [EYE_LEVEL, from(60)], renderer)
  },
  landscape: (renderer) => compare({ valley: VALLEY }, [EYE_LEVEL, from(300)], renderer),
  flight: (renderer) => compareFlights(MEADOW, renderer),
  valleyFlight: (renderer) => compareFlights(VALLEY, renderer),
}
