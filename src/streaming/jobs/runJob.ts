import type { World } from '../../core/World'
import { buildBlades } from './buildBlades'
import { buildGround } from './buildGround'
import { buildInstances } from './buildInstances'
import { buildList } from './buildList'
import type { Job, Steps, TileData } from './Job'

const PLANT_JOBS = { blades: buildBlades, instances: buildInstances, list: buildList }

export function startJob(world: World, job: Job): Steps<TileData> {
  return job.kind === 'ground' ? buildGround(world, job) : PLANT_JOBS[job.kind](world, job)
}

export function runJob(world: World, job: Job): TileData {
  const steps = startJob(world, job)
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}
