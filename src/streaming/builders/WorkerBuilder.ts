import { optionalCode } from '../../core/optionalCode'
import type { World } from '../../core/World'
import type { Job, TileData } from '../jobs/Job'
import { connectTo, type TileService } from './tileService'
import TileWorker from './tileWorker?worker&inline'

/**
 * A worker that the browser kills raises no event, so one that is silent this long counts as dead. The seconds are
 * counted in timer ticks, so that time in which the page was blocked or asleep is left out.
 */
const MOST_SILENT_SECONDS = 10

/** Builds tiles in one worker, which starts with its first job. */
export class WorkerBuilder {
  running = 0
  /** After a crash, or when the page's policy blocks workers. */
  isBroken = false
  private worker: Worker | undefined
  private remote: TileService | undefined
  private world: World | undefined
  /** How many entries of optional code the page had when the worker started. */
  private codeCount = 0
  private silentSeconds = 0
  private watchdog: ReturnType<typeof setInterval> | undefined
  private readonly waiting = new Set<(error: unknown) => void>()

  /** A worker cannot load code, so it is replaced when a feature brings more. Give it no job until it is idle. */
  get isOutdated(): boolean {
    return this.codeCount < Object.keys(optionalCode).length
  }

  /** Rejects if the worker fails, for whatever reason. */
  build(world: World, job: Job): Promise<TileData> {
    if (this.running++ === 0)
      this.watchdog = setInterval(() => ++this.silentSeconds > MOST_SILENT_SECONDS && this.dispose(), 1000)
    return new Promise<TileData>((resolve, reject) => {
      this.waiting.add(reject)
      const remote = this.start()
      if (world !== this.world) this.send(remote, world).catch(() => this.dispose())
      remote
        .build(job)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject))
    }).finally(() => {
      this.silentSeconds = 0
      if (--this.running === 0) clearInterval(this.watchdog)
    })
  }

  dispose(): void {
    this.isBroken = true
    this.worker?.terminate()
    for (const reject of this.waiting) reject(new Error('Sward: the tile worker has stopped.'))
    this.waiting.clear()
  }

  private start(): TileService {
    if (this.remote && !this.isOutdated) return this.remote
    this.worker?.terminate()
    this.world = undefined
    this.codeCount = Object.keys(optionalCode).length
    // Stays set if the constructor throws.
    this.isBroken = true
    this.worker = new TileWorker({ name: 'sward' })
    this.isBroken = false
    this.worker.onerror = (event) => {
      event.preventDefault()
      this.dispose()
    }
    return (this.remote = connectTo(this.worker))
  }

  private send(remote: TileService, world: World): Promise<void> {
    const arrays = [...world.assets].filter(([, asset]) => typeof asset !== 'function')
    const known = this.world?.assets
    this.world = world
    const kept = arrays.map(([id]) => id).filter((id) => known?.has(id))
    return remote.adopt(world.plan, new Map(arrays.filter(([id]) => !known?.has(id))), kept)
  }
}
