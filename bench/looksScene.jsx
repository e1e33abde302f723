import { GrassLayer, OverdrawView } from 'sward'
import { measureFrameTimes } from './frameTimes.js'
import { Stage } from './Stage.jsx'

const LEVEL = { height: 0 }

const PASSES = {
  'dynamic, one side': { lighting: 'dynamic', doubleSided: false },
  'dynamic, two sides': { lighting: 'dynamic' },
  'baked, one side': { lighting: 'baked', doubleSided: false },
  'baked, two sides': { lighting: 'baked' },
  'baked, blended': { lighting: 'baked', alphaBlend: true },
}

async function measureOverdraw(props) {
  const children = [<GrassLayer key="cards" variant="cards" {...props} />, <OverdrawView key="view" step={1} />]
  const stage = await Stage.open({ terrainProps: LEVEL, children, background: 'black' })
  const pixels = stage.readPixels()
  const { triangles } = await stage.countFrame()
  stage.close()
  let discarded = 0
  let kept = 0
  for (let at = 0; at < pixels.length; at += 4) {
    if (Math.max(pixels[at], pixels[at + 1]) === 255)
      throw new Error('A pixel was shaded more often than can be counted.')
    discarded += pixels[at]
    kept += pixels[at + 1]
  }
  const shaded = discarded + kept
  return { shaded, percentDiscarded: (100 * discarded) / shaded, perPixel: shaded / (pixels.length / 4), triangles }
}

async function trimmingRows(sampleCard) {
  const [trimmed, whole] = [await measureOverdraw({}), await measureOverdraw({ trim: false })]
  const rows = [
    { name: '% discarded', sward: trimmed.percentDiscarded, baseline: whole.percentDiscarded, atMost: 40, digits: 1 },
    { name: 'shaded per screen pixel', sward: trimmed.perPixel, baseline: whole.perPixel, digits: 1 },
    { name: 'triangles', sward: trimmed.triangles, baseline: whole.triangles },
  ]
  if (!sampleCard) return [...rows, { name: 'sample card: skipped, needs ../shared/data' }]
  const [polygons, quads] = [
    await measureOverdraw({ map: sampleCard }),
    await measureOverdraw({ map: sampleCard, trim: false }),
  ]
  return [
    ...rows,
    { name: 'sample card, share of the quad', sward: polygons.shaded / quads.shaded, atMost: 0.7, digits: 2 },
  ]
}

/** What trimming saves against whole quads, and one field of cards in each pass, cheapest first. */
export async function measureLooks({ sampleCard }) {
  const rows = await trimmingRows(sampleCard)
  const stages = []
  for (const pass of Object.values(PASSES)) {
    const children = <GrassLayer variant="cards" fadeDistance={50} {...pass} />
    stages.push(await Stage.open({ terrainProps: { ...LEVEL, drawGround: false }, children, shadows: true }))
  }
  const times = measureFrameTimes(stages)
  const ranked = Object.keys(PASSES)
    .map((name, index) => ({ name, sward: times[index] }))
    .toSorted((a, b) => a.sward - b.sward)
    .map(({ name, sward }, rank) => ({ name: `pass ${rank + 1}: ${name}, ms`, sward }))
  for (const stage of stages) stage.close()
  return { rows: [...rows, ...ranked] }
}
