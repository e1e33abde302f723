import type { Planting } from '../../core/planting/Planting'
import type { World } from '../../core/World'
import type { Job, TileData } from '../jobs/Job'
import { SlicedBuilder } from './SlicedBuilder'
import { WorkerBuilder } from './WorkerBuilder'

/** Enough to keep a builder busy between messages, and few enough that priorities follow the camera. */
const MAX_JOBS_PER_BUILDER = 3

/** Each worker holds its own copy of a heightmap or a surface. Above these sizes only one is used, and then none. */
const MOST_BYTES_FOR_ALL_WORKERS = 32 * 2 ** 20
const MOST_BYTES_FOR_ONE_WORKER = 288 * 2 ** 20

function mostWorkers({ plan: { ground }, assets, ground: { mesh } }: World): number {
  let bytes = mesh ? 2 * mesh.positions.byteLength + mesh.corners.byteLength : 0
  if (ground.kind === 'heightfield' && ground.source.kind === 'samples') {
    const samples = assets.get(ground.source.asset) as Float32Array | number[]
    bytes = 'byteLength' in samples ? samples.byteLength : samples.length * 8
  }
  return bytes <= MOST_BYTES_FOR_ALL_WORKERS ? Infinity : Number(bytes <= MOST_BYTES_FOR_ONE_WORKER)
}

function usesUserFunction({ plan, avoided }: Planting): boolean {
  return plan.population.technique === 'function' || avoided.some(usesUserFunction)
}

/** A user's function cannot be sent to a worker. */
function needsMainThread(world: World, job: Job): boolean {
  const { ground, plants, followed } = world.plan
  if (ground.kind === 'heightfield' && ground.source.kind === 'function') return true
  if (followed.some((name) => usesUserFunction(world.planting(name)))) return true
  if ('crowns' in job) return job.crowns.some(({ name }) => usesUserFunction(world.planting(name)))
  if ('name' in job) return usesUserFunction(world.planting(job.name))
  return plants.some((plant) => plant.kind === 'grass' && plant.population.technique === 'function')
}

export function defaultWorkerCount(): number {
  return Math.min(3, Math.max(1, navigator.hardwareConcurrency - 1))
}

/** Hands each job to a worker or, where none can take it, to the main thread. The result is the same. */
export class Builders {
  private readonly sliced = new SlicedBuilder()
  private workers: WorkerBuilder[] = []
  private isDisposed = false

  setWorkerCount(count: number): void {
    for (const worker of this.workers.splice(count)) worker.dispose()
    while (this.workers.length < count) this.workers.push(new WorkerBuilder())
  }

  /** Returns undefined if every builder that could take the job is busy. */
  tryBuild(world: World, job: Job): Promise<TileData> | undefined {
    let idlest: WorkerBuilder | undefined
    for (let index = Math.min(this.workers.length, mostWorkers(world)) - 1; index >= 0; index--) {
      const worker = this.workers[index]
      if (!worker.isBroken && (!idlest || worker.running <= idlest.running)) idlest = worker
    }
    if (!idlest || needsMainThread(world, job))
      return this.sliced.running < MAX_JOBS_PER_BUILDER ? this.sliced.build(world, job) : undefined
    if (idlest.running >= (idlest.isOutdated ? 1 : MAX_JOBS_PER_BUILDER)) return undefined
    return idlest
      .build(world, job)
      .catch((error) => (this.isDisposed ? Promise.reject(error) : this.sliced.build(world, job)))
  }

  dispose(): void {
    this.isDisposed = true
    this.setWorkerCount(0)
    this.sliced.dispose()
  }
}
