import { Stage } from './Stage.jsx'
import { StallClock } from './StallClock.js'

const FRAME_MS = 1000 / 60

/**
 * Mounts a scene in a browser that has drawn nothing yet, and runs frames until it has settled. Only the first picture
 * and the last are rasterised, since the others would take the cores from the workers, which a GPU does not.
 */
export async function measureStartup(scene) {
  const clock = new StallClock()
  const start = performance.now()
  const seconds = () => (performance.now() - start) / 1000
  const stage = await Stage.mount({ ...scene, isCounted: false })
  const drawPicture = () => {
    stage.skipDraws(false)
    stage.draw()
    stage.readPixels(1, 1)
    stage.skipDraws()
    return seconds()
  }
  stage.standOnGround({ height: 1.7, degreesDown: 0 })
  stage.skipDraws()

  let firstPicture
  let settled
  const settling = stage.terrain.settled().finally(() => (settled = seconds()))
  while (settled === undefined) {
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS))
    stage.draw()
    if (firstPicture === undefined && stage.terrain.stats().triangles > 0) firstPicture = drawPicture()
  }
  await settling
  const wholePicture = drawPicture()
  clock.stop()

  const rows = [
    { name: 'seconds to the first picture of the ground', sward: firstPicture ?? wholePicture, digits: 1 },
    { name: 'seconds to settled()', sward: settled, digits: 1 },
    { name: 'seconds to the whole picture', sward: wholePicture, digits: 1 },
    { name: '  of which the page waits for the driver', sward: clock.totalInDriver / 1000, digits: 1 },
    { name: 'programs', sward: stage.store.getState().gl.info.programs.length },
    { name: 'longest stall apart from the driver, ms', sward: clock.longestOwn, atMost: 50 },
    { name: 'longest stall in the driver, ms', sward: clock.longestInDriver },
  ]
  const screenshots = { whole: stage.screenshot() }
  stage.close()
  return { rows, screenshots }
}
