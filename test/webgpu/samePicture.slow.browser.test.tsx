import * as webgl from 'sward'
import * as webgpu from 'sward/webgpu'
import { PerspectiveCamera } from 'three'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import type { Picture } from '../support/Picture'
import { featureScenes } from './featureScenes'

const [WIDTH, HEIGHT] = [192, 108]
/** A pixel differs visibly if one of its channels differs by more than this, of 255. */
const VISIBLE = 16
const MOST_DIFFERENT = 0.05
const MOST_STRAYS = 10
const FEWEST_PIXELS = 40
/** Of the pixels that a feature changes on WebGL, the share that must show it on the other renderer too. */
const LEAST_SHOWN = 0.85

const distance = (a, b) => Math.max(...a.map((value, channel) => Math.abs(value - b[channel])))

/** Counts the pixels that are unlike all those around the same place in `reference`, as a misplaced plant's are. */
function countStrays(picture: Picture, reference: Picture): number {
  const STEPS = [-1, 0, 1]
  const isStray = ({ x, y, color }) =>
    STEPS.every((right) => STEPS.every((down) => distance(color, reference.at(x + right, y + down)) > 3 * VISIBLE))
  return picture.pixels().filter(isStray).length
}

function mount({ render, options }, renderer) {
  const camera = new PerspectiveCamera(50, WIDTH / HEIGHT, 0.2, options.far ?? 100)
  const content = render(renderer === 'webgl' ? webgl : webgpu, () => true)
  return mountTerrain(content, {
    background: '#9bd',
    ...options,
    renderer,
    camera,
    size: [WIDTH, HEIGHT],
    lights: null,
  })
}

async function photograph(view): Promise<Picture> {
  await view.terrain.settled()
  // A long step, so that whatever fades in or springs back has finished.
  view.draw(1)
  const picture = await view.settle()
  await view.finish()
  expect([view.error, ...view.consoleErrors]).toEqual([undefined])
  return picture
}

/** Draws the scene on WebGL: whole, and then without each of its features in turn. */
async function photographOnWebGL(scene) {
  const features = new Set<string>()
  scene.render(webgl, (feature) => features.add(feature))
  const view = await mount(scene, 'webgl')
  const whole = await photograph(view)
  async function without(feature?: string) {
    await view.update(scene.render(webgl, (other) => other !== feature))
    return photograph(view)
  }
  const lacking = new Map<string, Picture>()
  for (const feature of features) lacking.set(feature, await without(feature))
  // If the picture drifted by itself, that would pass for a feature.
  expect.soft((await without()).difference(whole, {}, VISIBLE) * WIDTH * HEIGHT).toBeLessThan(FEWEST_PIXELS / 4)
  view.unmount()
  return { whole, lacking }
}

test.for(featureScenes)('$name looks as it does on WebGL', async (scene) => {
  const { whole, lacking } = await photographOnWebGL(scene)
  for (const renderer of scene.renderers) {
    const view = await mount(scene, renderer)
    const picture = await photograph(view)
    view.unmount()
    const different = picture.difference(whole, {}, VISIBLE)
    console.log(`${scene.name}: ${(100 * different).toFixed(1)}% of the pixels differ on ${renderer}.`)
    expect.soft(different, renderer).toBeLessThanOrEqual(MOST_DIFFERENT)
    expect.soft(countStrays(picture, whole), `strays on ${renderer}`).toBeLessThanOrEqual(MOST_STRAYS)

    // A feature may cover less than the share that is allowed to differ, so each is also looked for in its own pixels.
    for (const [feature, without] of lacking) {
      const changed = whole.pixels().filter(({ x, y, color }) => distance(color, without.at(x, y)) > VISIBLE)
      const isShown = ({ x, y, color }) =>
        distance(picture.at(x, y), color) < distance(picture.at(x, y), without.at(x, y))
      expect.soft(changed.length, `pixels of ${feature}`).toBeGreaterThan(FEWEST_PIXELS)
      expect
        .soft(changed.filter(isShown).length / changed.length, `${feature} on ${renderer}`)
        .toBeGreaterThan(LEAST_SHOWN)
    }
  }
})
