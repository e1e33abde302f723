import type { World } from '../../core/World'
import type { Job, Steps, TileData } from '../jobs/Job'
import { startJob } from '../jobs/runJob'

const SLICE_MILLISECONDS = 3

interface Task {
  steps: Steps<TileData>
  resolve(data: TileData): void
  reject(error: unknown): void
}

/** Builds tiles on the main thread, a few milliseconds at a time. */
export class SlicedBuilder {
  private readonly tasks: Task[] = []
  /** Messages, unlike timers, are not slowed down when they nest or when the tab is hidden. */
  private channel: MessageChannel | undefined

  get running(): number {
    return this.tasks.length
  }

  build(world: World, job: Job): Promise<TileData> {
    return new Promise((resolve, reject) => {
      if (this.tasks.push({ steps: startJob(world, job), resolve, reject }) === 1) this.scheduleSlice()
    })
  }

  dispose(): void {
    this.channel?.port1.close()
    this.tasks.length = 0
  }

  private scheduleSlice(): void {
    if (!this.channel) {
      this.channel = new MessageChannel()
      this.channel.port1.onmessage = () => this.runSlice()
    }
    this.channel.port2.postMessage(null)
  }

  private runSlice(): void {
    const end = performance.now() + SLICE_MILLISECONDS
    while (this.tasks.length > 0 && performance.now() < end) {
      try {
        const step = this.tasks[0].steps.next()
        if (step.done) this.tasks.shift()!.resolve(step.value)
      } catch (error) {
        this.tasks.shift()!.reject(error)
      }
    }
    if (this.tasks.length > 0) this.scheduleSlice()
  }
}
