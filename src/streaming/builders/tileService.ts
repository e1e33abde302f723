import { expose, transfer, wrap, type Remote } from 'comlink'
import type { AssetId, Assets, Plan } from '../../core/plan/Plan'
import { World } from '../../core/World'
import { buffersOf, type Job } from '../jobs/Job'
import { runJob } from '../jobs/runJob'

let world: World | undefined

const api = {
  /** `added` are the assets that this worker has not been sent before; `kept` are the others that the plan uses. */
  adopt(plan: Plan, added: Assets, kept: AssetId[]) {
    for (const id of kept) added.set(id, world!.assets.get(id)!)
    world = new World(plan, added)
  },
  build(job: Job) {
    const data = runJob(world!, job)
    return transfer(data, buffersOf(data))
  },
}

export type TileService = Remote<typeof api>

/** Call in a worker, to make it build tiles for the page. */
export function serveTiles(): void {
  expose(api)
}

export function connectTo(worker: Worker): TileService {
  return wrap(worker)
}
