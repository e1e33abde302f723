import { optionalCode } from '../../core/optionalCode'
import type { World } from '../../core/World'
import type { Job, TileData } from '../jobs/Job'
import type { JobResponse, JobRequest, WorldRequest } from './tileService'
import TileWorker from './tileWorker?worker&inline'

/**
 * A worker that the browser kills raises no event, so one that is silent this long counts as dead. The seconds are
 * counted in timer ticks, so that time in which the page was blocked or asleep is left out.
 */
const MOST_SILENT_SECONDS = 10

/** Builds tiles in one worker, which starts with its first job. */
export class WorkerBuilder {
  running = 0
  /** It is true after a crash, or when the page's content security policy blocks workers. */
  isBroken = false
  private worker: Worker | undefined
  private world: World | undefined
  /** How many entries of optional code the page had when the worker started. */
  private codeCount = 0
  private silentSeconds = 0
  private watchdog: ReturnType<typeof setInterval> | undefined
  private lastId = 0
  private readonly waiting = new Map<number, { resolve(tile: TileData): void; reject(error: unknown): void }>()

  /** A worker cannot load code, so it is replaced when a feature brings more. Give it no job until it is idle. */
  get isOutdated(): boolean {
    return this.codeCount < Object.keys(optionalCode).length
  }

  /** Rejects if the worker fails, for whatever reason. */
  build(world: World, job: Job): Promise<TileData> {
    if (this.running++ === 0)
      this.watchdog = setInterval(() => ++this.silentSeconds > MOST_SILENT_SECONDS && this.dispose(), 1000)
    const id = ++this.lastId
    return new Promise<TileData>((resolve, reject) => {
      this.waiting.set(id, { resolve, reject })
      const worker = this.start()
      if (world !== this.world) this.send(worker, world)
      worker.postMessage({ id, job } satisfies JobRequest)
    }).finally(() => {
      this.waiting.delete(id)
      this.silentSeconds = 0
      if (--this.running === 0) clearInterval(this.watchdog)
    })
  }

  dispose(): void {
    this.isBroken = true
    this.worker?.terminate()
    for (const { reject } of this.waiting.values()) reject(new Error('Sward: the tile worker has stopped.'))
  }

  private start(): Worker {
    if (this.worker && !this.isOutdated) return this.worker
    this.worker?.terminate()
    this.world = undefined
    this.codeCount = Object.keys(optionalCode).length
    // This flag stays set if the worker's constructor throws.
    this.isBroken = true
    this.worker = new TileWorker({ name: 'sward' })
    this.isBroken = false
    this.worker.onerror = (event) => {
      event.preventDefault()
      this.dispose()
    }
    this.worker.onmessage = ({ data }: MessageEvent<JobResponse>) => {
      const job = this.waiting.get(data.id)
      if ('tile' in data) job?.resolve(data.tile)
      else job?.reject(data.error)
    }
    return this.worker
  }

  private send(worker: Worker, world: World): void {
    const arrays = [...world.assets].filter(([, asset]) => typeof asset !== 'function')
    const known = this.world?.assets
    this.world = world
    const kept = arrays.map(([id]) => id).filter((id) => known?.has(id))
    const added = new Map(arrays.filter(([id]) => !known?.has(id)))
    try {
      worker.postMessage({ plan: world.plan, added, kept } satisfies WorldRequest)
    } catch {
      // The browser cannot copy this world, so the main thread builds its tiles.
      this.dispose()
    }
  }
}
