import { optionalCode } from '../../core/optionalCode'
import type { World } from '../../core/World'
import { buildGround } from './buildGround'
import type { Job, PlantJob, Steps, TileData } from './Job'

type PlantJobs = Record<PlantJob['kind'], (world: World, job: PlantJob) => Steps<TileData>>

declare module '../../core/optionalCode' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface OptionalCode extends PlantJobs {}
}

export function startJob(world: World, job: Job): Steps<TileData> {
  if (job.kind === 'canopy') return optionalCode.canopy!(world, job)
  return job.kind === 'ground' ? buildGround(world, job) : optionalCode[job.kind]!(world, job)
}

export function runJob(world: World, job: Job): TileData {
  const steps = startJob(world, job)
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}
