import type { AssetId, Assets, Plan } from '../../core/plan/Plan'
import { World } from '../../core/World'
import { buffersOf, type Job, type TileData } from '../jobs/Job'
import { runJob } from '../jobs/runJob'

/** `added` are the assets that this worker has not been sent before; `kept` are the others that the plan uses. */
export interface WorldRequest {
  plan: Plan
  added: Assets
  kept: AssetId[]
}

export interface JobRequest {
  id: number
  job: Job
}

export type JobResponse = { id: number; tile: TileData } | { id: number; error: unknown }

let world: World | undefined

/** An error in here reaches the page as the worker's `error` event. Until then, no job may use the old world. */
function adopt({ plan, added, kept }: WorldRequest): void {
  const old = world
  world = undefined
  for (const id of kept) added.set(id, old!.assets.get(id)!)
  world = new World(plan, added)
}

function build({ id, job }: JobRequest): void {
  try {
    const tile = runJob(world!, job)
    postMessage({ id, tile } satisfies JobResponse, { transfer: buffersOf(tile) })
  } catch (error) {
    postMessage({ id, error } satisfies JobResponse)
  }
}

/** Call in a worker, to make it build tiles for the page. */
export function serveTiles(): void {
  addEventListener('message', ({ data }: MessageEvent<WorldRequest | JobRequest>) =>
    'job' in data ? build(data) : adopt(data),
  )
}
