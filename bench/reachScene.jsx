import { GrassLayer } from 'sward'
import { keyedGround, measureCover } from './cover.js'
import { measureFrameTimes } from './frameTimes.js'
import { GRASS, GROUND } from './referenceScene.jsx'
import { Stage } from './Stage.jsx'

const open = (terrainProps, grassProps) =>
  Stage.open({ ...keyedGround({ ...GROUND, ...terrainProps }), children: <GrassLayer {...GRASS} {...grassProps} /> })

/** The reference scene with ten times the reach, and at the other qualities. */
export async function measureReach() {
  const stages = [
    await open(),
    await open({}, { fadeDistance: 1000 }),
    await open({ quality: 'low' }),
    await open({ quality: 'high' }),
  ]
  const triangles = []
  for (const stage of stages) triangles.push((await stage.countFrame()).triangles)
  const times = measureFrameTimes(stages)
  await stages[1].look({ height: 12, degreesDown: 10 })
  const [far] = measureCover(stages[1], [[300, 600]])
  const screenshots = { far: stages[1].screenshot() }
  stages.forEach((stage) => stage.close())

  const still = await open({ quality: 'still', memoryBudget: 64 })
  const stillBytes = still.counter.read().bytes
  still.close()

  const rows = [
    { name: 'triangles at 1,000 m, times those at 100 m', sward: triangles[1] / triangles[0], atMost: 2, digits: 2 },
    { name: `cover at ${far.band} from 12 m up`, sward: far.cover, atLeast: 0.25, digits: 2 },
    { name: 'triangles at low quality, times medium', sward: triangles[2] / triangles[0], atMost: 0.5, digits: 2 },
    { name: 'frame time at low quality, times medium', sward: times[2] / times[0], atMost: 0.5, digits: 2 },
    { name: 'triangles at high quality, times medium', sward: triangles[3] / triangles[0], digits: 2 },
    { name: 'frame time at high quality, times medium', sward: times[3] / times[0], digits: 2 },
    { name: "share of a 64 MiB budget that 'still' takes", sward: stillBytes / 2 ** 26, atMost: 1, digits: 2 },
  ]
  return { rows, screenshots }
}
