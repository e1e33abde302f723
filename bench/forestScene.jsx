import { Foliage, TerrainLayer } from 'sward'
import { createRivalForest } from './forestRival.js'
import { growTree } from './forestTrees.js'
import { measureFrameTimes } from './frameTimes.js'
import { meanByBand } from './groundBands.js'
import { Stage } from './Stage.jsx'

const FOREST = { name: 'trees', density: 0.02, population: { technique: 'grid' } }
export const RANGE = 2000
const LONG_RANGE = 4000
const VIEWS = [
  { name: 'at eye level', height: 1.7, triangles: 700_000, speed: 5 },
  { name: 'from 60 m up', height: 60, triangles: 350_000, speed: 4, edges: [150, 300, 600, 1000, 1500], cover: 0.95 },
]
const HIGH_VIEW = { name: 'from 400 m up', height: 400, edges: [900, 1400, 2000, 2800], cover: 0.9 }
const MEBIBYTE = 2 ** 20
/** The rival takes seconds for a frame. */
const TIMED_ROUNDS = 3

export function forestOf(plant, fadeDistance) {
  const children = (
    <TerrainLayer color="#ff00ff">
      {plant && <Foliage {...FOREST} {...plant} fadeDistance={fadeDistance} />}
    </TerrainLayer>
  )
  return { terrainProps: { hills: { height: 0 } }, children, x: 0.3 }
}

const open = (plant, fadeDistance) => Stage.open(forestOf(plant, fadeDistance))

/** The trees that a rival has to draw: those in range, but for most of the ones behind the camera. */
function treesInRange({ terrain }) {
  const trees = terrain.plantsIn(FOREST.name, { minX: -RANGE, maxX: RANGE, minZ: -RANGE, maxZ: RANGE / 10 })
  return trees.filter(({ position: [x, , z] }) => Math.hypot(x, z) < RANGE)
}

/** The least share of the magenta ground that is hidden, in any band between the distances. */
function leastCover(stage, edges) {
  const bands = edges.slice(1).map((far, index) => [edges[index], far])
  return Math.min(...meanByBand(stage, bands, (r, g, b) => Number(Math.min(r, b) < g + 12)))
}

async function costOf(stage) {
  return { ...(await stage.countFrame()), mebibytes: stage.counter.read().bytes / MEBIBYTE }
}

function costRows(title, cost, rival, triangles) {
  return [
    { name: `${title}: triangles`, sward: cost.triangles, baseline: rival?.triangles, atMost: triangles },
    { name: '  draws', sward: cost.draws, baseline: rival?.draws, atMost: 60 },
    { name: '  MiB', sward: cost.mebibytes, baseline: rival?.mebibytes, atMost: 64, digits: 1 },
  ]
}

function coverRow(stage, { edges, cover }, rival) {
  const [sward, baseline] = [stage, rival].map((each) => each && leastCover(each, edges))
  return { name: `  least cover to ${edges.at(-1)} m`, sward, baseline, atLeast: cover, digits: 2 }
}

/** A user's pine and the built-in spruce, beside the same pines in the rival library. All stand on Sward's ground. */
export async function measureForest() {
  const pine = await growTree('Pine Medium', 20)
  const plants = { pine: { model: pine }, spruce: { type: 'spruce' } }
  const names = Object.keys(plants)
  const stages = []
  for (const name of names) stages.push(await open(plants[name], RANGE))
  const rival = await open()
  const { scene, gl } = rival.store.getState()
  const forest = createRivalForest(pine, treesInRange(stages[0]), gl)

  const rows = []
  const screenshots = {}
  const raised = []
  for (const view of VIEWS) {
    forest.removeFromParent()
    for (const stage of [...stages, rival]) await stage.look({ height: view.height, degreesDown: 0 })
    scene.add(forest)
    const rivalCost = await costOf(rival)
    rival.readPixels(1, 1)
    const times = measureFrameTimes([...stages, rival], TIMED_ROUNDS, 0)
    screenshots[`${view.height}-rival`] = rival.screenshot()
    for (const [index, stage] of stages.entries()) {
      const cost = (raised[index] = await costOf(stage))
      rows.push(...costRows(`${names[index]} ${view.name}`, cost, rivalCost, view.triangles / (index + 1)))
      if (view.cover) rows.push(coverRow(stage, view, rival))
      rows.push({ name: '  ms per frame', sward: times[index], baseline: times.at(-1) })
      rows.push({
        name: "  times the rival's speed",
        sward: times.at(-1) / times[index],
        atLeast: view.speed,
        digits: 2,
      })
      screenshots[`${view.height}-${names[index]}`] = stage.screenshot()
    }
  }
  for (const stage of [...stages, rival]) stage.close()

  for (const [index, name] of names.entries()) {
    const start = performance.now()
    const stage = await open(plants[name], LONG_RANGE)
    await stage.look({ height: HIGH_VIEW.height, degreesDown: 0 })
    const seconds = (performance.now() - start) / 1000
    const title = `${name} ${HIGH_VIEW.name}, a million trees`
    rows.push(
      ...costRows(title, await costOf(stage), undefined, 1.5 * raised[index].triangles),
      coverRow(stage, HIGH_VIEW),
    )
    rows.push({ name: '  seconds to load', sward: seconds, digits: 1 })
    screenshots[`${HIGH_VIEW.height}-${name}`] = stage.screenshot()
    stage.close()
  }
  return { rows, screenshots }
}
