import { Biome, Daylight } from 'sward'
import { flyTo } from '../stories/parts/flightPath'
import { Stage } from './Stage.jsx'

const MEBIBYTE = 2 ** 20
const BUDGET = { triangles: 1_200_000, draws: 150, mebibytes: 128 }
const VIEWS = [
  { name: 'at eye level', height: 1.7 },
  { name: 'from 300 m up', height: 300 },
]
const FLIGHT_METRES = 10_000
const HOP_METRES = 625

/** The alpine biome on mountains, in daylight with shadows: from the valley, from above it, and on a flight across. */
export async function measureLandscape() {
  const start = performance.now()
  const stage = await Stage.open({
    terrainProps: { mountains: true, seed: 1 },
    children: <Biome type="alpine" />,
    lights: <Daylight hour={9} />,
    shadows: true,
    far: 10_000,
    x: 0.3,
  })
  const rows = [{ name: 'seconds to load and draw', sward: (performance.now() - start) / 1000, digits: 1 }]
  const screenshots = {}
  const mebibytes = () => stage.counter.read().bytes / MEBIBYTE

  for (const { name, height } of VIEWS) {
    await stage.look({ height, degreesDown: 0 })
    const { triangles, draws } = await stage.countFrame()
    rows.push(
      { name: `${name}: triangles`, sward: triangles, atMost: BUDGET.triangles },
      { name: '  draws', sward: draws, atMost: BUDGET.draws },
      { name: '  MiB', sward: mebibytes(), atMost: BUDGET.mebibytes, digits: 1 },
    )
    screenshots[height] = stage.screenshot()
  }

  stage.skipDraws()
  let most = 0
  for (let metres = HOP_METRES; metres <= FLIGHT_METRES; metres += HOP_METRES) {
    flyTo(stage, metres)
    await stage.terrain.settled()
    stage.draw()
    most = Math.max(most, mebibytes())
  }
  stage.close()
  rows.push({ name: 'most MiB held over 10 km', sward: most, atMost: BUDGET.mebibytes, digits: 1 })
  return { rows, screenshots }
}
