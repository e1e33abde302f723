import { GrassLayer, useTiles, Wind } from 'sward'
import { meanByBand } from './groundBands.js'
import { Stage } from './Stage.jsx'

/** Each band ends this many times as far off as it starts. */
const BAND_RATIO = 1.15
const PLACES = 8
const STEP_METRES = 0.1
const STEPS = 40
/** Of 255, in any channel. */
const NOTICEABLE = 16

const luminance = (r, g, b) => 0.2126 * r + 0.7152 * g + 0.0722 * b
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

function bandsBetween(near, far) {
  const length = Math.ceil(Math.log(far / near) / Math.log(BAND_RATIO))
  return Array.from({ length }, (_, index) => [near * BAND_RATIO ** index, near * BAND_RATIO ** (index + 1)])
}

/** The largest change of brightness from one band to the next. Several places even out the field's own patches. */
async function largestStep(stage, view, bands) {
  const means = bands.map(() => 0)
  for (let place = 0; place < PLACES; place++) {
    stage.camera.position.x = place * 97
    await stage.look(view)
    meanByBand(stage, bands, luminance).forEach((mean, index) => (means[index] += mean))
  }
  return Math.max(...means.slice(1).map((mean, index) => Math.abs(mean / means[index] - 1)))
}

function changedPixels(before, after) {
  let count = 0
  for (let at = 0; at < before.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(before[at + channel] - after[at + channel]) > NOTICEABLE)) count++
  }
  return count
}

function DrawnTiles({ onChange }) {
  onChange(useTiles(({ tiles }) => tiles.flatMap((tile) => (tile.isDrawn ? [tile.key] : [])).join()))
  return null
}

/** What the eye catches: rings of brightness, and pops where a tile changes its detail. */
export async function measureSeams() {
  let drawn
  const children = (
    <>
      <Wind strength={0} />
      <GrassLayer />
      <DrawnTiles onChange={(keys) => (drawn = keys)} />
    </>
  )
  const stage = await Stage.open({ terrainProps: { height: 0 }, children })
  const level = await largestStep(stage, { height: 1.7, degreesDown: 0 }, bandsBetween(5, 45))
  const raised = await largestStep(stage, { height: 12, degreesDown: 20 }, bandsBetween(14, 240))
  const screenshots = { raised: stage.screenshot() }

  await stage.look({ height: 1.7, degreesDown: 5 })
  const steps = []
  for (let pixels = stage.readPixels(); steps.length < STEPS;) {
    const [before, tiles] = [pixels, drawn]
    stage.camera.position.z -= STEP_METRES
    await stage.terrain.settled()
    stage.draw()
    pixels = stage.readPixels()
    steps.push({ changed: changedPixels(before, pixels), swapsTiles: drawn !== tiles })
  }
  stage.close()
  const [swapping, plain] = [true, false].map((swaps) =>
    steps.filter((step) => step.swapsTiles === swaps).map((step) => step.changed),
  )
  if (swapping.length === 0) throw new Error('No tile changed its detail along the walk.')

  const rows = [
    { name: 'largest step in brightness from 1.7 m up, %', sward: 100 * level, atMost: 3, digits: 1 },
    { name: 'largest step in brightness from 12 m up, %', sward: 100 * raised, atMost: 3, digits: 1 },
    { name: '10 cm steps that change a tile', sward: swapping.length },
    {
      name: '  most pixels altered, times a plain step',
      sward: Math.max(...swapping) / median(plain),
      atMost: 1.2,
      digits: 2,
    },
  ]
  return { rows, screenshots }
}
