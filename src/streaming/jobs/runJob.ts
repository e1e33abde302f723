import { optionalCode } from '../../core/optionalCode'
import type { World } from '../../core/World'
import { buildGround } from './buildGround'
import { runToEnd, type Job, type PlantJob, type Steps, type SurfaceJob, type TileData } from './Job'

type PlantJobs = Record<PlantJob['kind'], (world: World, job: PlantJob) => Steps<TileData>>

declare module '../../core/optionalCode' {
  interface OptionalCode extends PlantJobs {
    surface(world: World, job: SurfaceJob): Steps<TileData>
  }
}

export function startJob(world: World, job: Job): Steps<TileData> {
  return job.kind === 'ground' ? buildGround(world, job) : optionalCode[job.kind]!(world, job as never)
}

export function runJob(world: World, job: Job): TileData {
  return runToEnd(startJob(world, job))
}
