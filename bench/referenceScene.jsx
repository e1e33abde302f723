import { GrassLayer } from 'sward'
import { createBaselineGrass } from './baselineGrass.js'
import { keyedGround, measureCover } from './cover.js'
import { measureFrameTimes } from './frameTimes.js'
import { Stage } from './Stage.jsx'

export const GROUND = { height: () => 0, size: 4096 }
export const GRASS = { density: 100, height: 0.5, width: 0.03, fadeDistance: 100 }
const RAISED = { height: 12, degreesDown: 25 }
const LEAST_COVER = [0.85, 0.95, 0.95]

const keyGround = () => keyedGround(GROUND)
const defaultGround = () => ({ terrainProps: GROUND })

/** Sward's grass beside the baseline's, both on Sward's ground. */
export async function measureReference() {
  const field = createBaselineGrass(GRASS)
  const screenshots = {}

  async function openPair(ground) {
    return [
      await Stage.open({ ...ground(), children: <GrassLayer {...GRASS} /> }),
      await Stage.open({ ...ground(), children: <primitive object={field.clone()} /> }),
    ]
  }
  function photograph([sward, baseline], view) {
    screenshots[`${view}-sward`] = sward.screenshot()
    screenshots[`${view}-baseline`] = baseline.screenshot()
  }

  const bare = await Stage.open(keyGround())
  const ground = { ...(await bare.countFrame()), bytes: bare.counter.read().bytes }
  if (measureCover(bare).some(({ cover }) => cover > 0)) throw new Error('Bare ground is not all in the key colour.')
  bare.close()

  const keyed = await openPair(keyGround)
  const rows = [...(await costRows(keyed, ground)), ...coverRows(keyed), ...speedRows(keyed, 'key-colour ground')]
  photograph(keyed, 'key')
  for (const stage of keyed) await stage.look(RAISED)
  rows.push(...raisedCoverRows(keyed))
  photograph(keyed, 'raised-key')
  keyed.forEach((stage) => stage.close())

  const shaded = await openPair(defaultGround)
  rows.push(...speedRows(shaded, 'default ground'))
  photograph(shaded, 'default')
  for (const stage of shaded) await stage.look(RAISED)
  photograph(shaded, 'raised-default')

  return { rows, screenshots }
}

async function costRows(stages, ground) {
  const [sward, baseline] = [await stages[0].countFrame(), await stages[1].countFrame()]
  const [swardBytes, baselineBytes] = stages.map(({ counter }) => counter.read().bytes)
  const { plantsStored } = stages[0].terrain.stats()
  return [
    { name: 'triangles', sward: sward.triangles, baseline: baseline.triangles, atMost: 200_000 },
    { name: '  of which ground', sward: ground.triangles, baseline: ground.triangles },
    { name: 'draws', sward: sward.draws, baseline: baseline.draws, atMost: 60 },
    { name: '  of which ground', sward: ground.draws, baseline: ground.draws },
    { name: 'bytes allocated', sward: swardBytes, baseline: baselineBytes },
    { name: 'blades stored', sward: plantsStored },
    { name: 'bytes per stored blade', sward: (swardBytes - ground.bytes) / plantsStored, atMost: 16, digits: 1 },
  ]
}

function coverRows(stages) {
  const [sward, baseline] = stages.map((stage) => measureCover(stage))
  return sward.map(({ band, cover }, i) => ({
    name: `cover at ${band}`,
    sward: cover,
    baseline: baseline[i].cover,
    atLeast: LEAST_COVER[i],
    digits: 2,
  }))
}

function raisedCoverRows(stages) {
  const [sward, baseline] = stages.map((stage) => measureCover(stage))
  return sward.flatMap(({ band, cover }, i) => [
    { name: `cover at ${band} from ${RAISED.height} m up`, sward: cover, baseline: baseline[i].cover, digits: 2 },
    { name: "  share of the baseline's", sward: cover / baseline[i].cover, atLeast: 0.8, digits: 2 },
  ])
}

function speedRows(stages, ground) {
  const [sward, baseline] = measureFrameTimes(stages)
  return [
    { name: `ms per frame, ${ground}`, sward, baseline, digits: 1 },
    { name: "  times the baseline's speed", sward: baseline / sward, atLeast: 6, digits: 2 },
  ]
}
