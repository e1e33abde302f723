import { onTestFinished } from 'vitest'
import { provideCode } from '../../src/core/optionalCode'
import { makePlan } from '../../src/core/plan/makePlan'
import { World } from '../../src/core/World'
import { GroundTree } from '../../src/streaming/GroundTree'
import { buildBlades } from '../../src/streaming/jobs/buildBlades'
import { PlantTree } from '../../src/streaming/PlantTree'
import { createTileStore } from '../../src/streaming/store'
import { Streamer } from '../../src/streaming/Streamer'
import { Viewpoint } from '../../src/streaming/Viewpoint'

provideCode({ blades: buildBlades })

const nextTask = () => new Promise((resolve) => setImmediate(resolve))

/** Streams grass with no renderer, on gentle hills by default. The viewer sees the half of the world toward −Z. */
export function stream(density = 100, { reach = 30, land = { hills: { height: 6 } }, onError = undefined } = {}) {
  const description = { ...land, layers: [{ plants: [{ kind: 'grass', density }] }, ...(land.layers ?? [])] }
  const { plan, assets } = makePlan(description, { masks: new Map() })
  const world = new World(plan, assets)
  const view = Object.assign(new Viewpoint(), { detail: 0.6, viewDistance: 150 })
  let failure
  const streamer = new Streamer(createTileStore(), view, {
    onChange() {},
    onError: onError ?? ((error) => (failure = error)),
  })
  const [ground, grass] = (streamer.trees = [new GroundTree(world), new PlantTree(world, 'grass', 'blades')])
  grass.setReach(reach)
  Object.assign(grass.thinning, { full: 0.5, knee: 0.5, far: 0.5 })

  onTestFinished(() => streamer.dispose())

  function moveTo(x, z) {
    Object.assign(view, { x, y: 2, z, revision: view.revision + 1 })
    view.planes.set([0, 0, -1, z])
  }
  async function settle(onFrame = () => {}) {
    while (!streamer.isSettled) {
      await nextTask()
      if (failure) throw failure
      streamer.update()
      onFrame()
    }
  }
  return { streamer, view, ground, grass, moveTo, settle }
}
