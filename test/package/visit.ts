import { skipDraws } from '../support/skipDraws'
import { readPixels } from './pixels'

/** Lists the workers that gave a result. One that fails is replaced by the main thread, and the picture would not tell. */
function watchWorkers() {
  window.answeringWorkers = new Set()
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options)
      this.addEventListener('message', ({ data }) => {
        if (data.error) console.error(`A tile failed in a worker: ${data.error}`)
        if (data.tile || (data.value && data.type === 'RAW')) window.answeringWorkers.add(options.name)
      })
    }
  }
}

function nearestPlantInPage(name) {
  const plants = window.terrain.plantsIn(name, { minX: -64, minZ: -64, maxX: 64, maxZ: 64 })
  const distance = ({ position: [x, , z] }) => Math.hypot(x, z)
  return plants.reduce((a, b) => (distance(a) < distance(b) ? a : b)).position
}

async function photographInPage([x, y, z]) {
  const { camera, advance, gl } = window.fiber
  camera.position.set(x, Math.max(y, window.terrain.heightAt(x, z + 3)) + 1.7, z + 3)
  camera.lookAt(x, y, z)
  camera.updateMatrixWorld()
  await window.terrain.settled()
  advance(1)
  return gl.domElement.toDataURL()
}

/** Opens a page of the app and waits until it has set `window[readyName]`. A test that reads no pixels turns `draws` off. */
export async function visit(browser, url, readyName, { onTestFinished }, { draws = true } = {}) {
  const page = await browser.newPage()
  onTestFinished(() => page.close())
  const errors = []
  const scripts = []
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('response', (response) => new URL(response.url()).pathname.endsWith('.js') && scripts.push(response.body()))
  const crash = new Promise((_, reject) => page.on('pageerror', reject))
  const evaluate = (inPage, argument?) => Promise.race([page.evaluate(inPage, argument), crash])

  await page.addInitScript(watchWorkers)
  if (!draws) await page.addInitScript(skipDraws)
  const response = await page.goto(url, { timeout: 0 })
  await Promise.race([page.waitForFunction((name) => window[name], readyName, { timeout: 0 }), crash])
  return {
    html: await response.text(),
    errors,
    evaluate,
    scripts: () => Promise.all(scripts),
    answeringWorkers: () => evaluate(() => [...window.answeringWorkers].sort()),
    photograph: async (target) => readPixels(await evaluate(photographInPage, target)),
    nearest: (name) => evaluate(nearestPlantInPage, name),
  }
}
