import type { Camera, Material, Mesh, Scene } from 'three'
import type { Compilation } from '../../engine/Backend'
import { mergeDefines, SharedDefines, type Defines } from './SharedDefines'

/** Three takes about this long to put together the text of one program, so one update starts only a few. */
const SLICE_MILLISECONDS = 10

interface Job extends Compilation {
  isReady: boolean
  meshes: readonly Mesh[]
  /** The stand-in materials that keep its programs alive. */
  standIns: Material[]
  done: Promise<unknown>
}

/** Compiles programs in the background before they are first drawn, and again before shared defines change. */
export abstract class BackgroundCompiler {
  protected scene!: Scene
  protected camera!: Camera
  protected readonly groups: SharedDefines[] = []
  private readonly jobs = new Set<Job>()
  /** The jobs that a later `update` must start, or start again. */
  private readonly waiting = new Set<Job>()
  private running = 0
  private isOutdated = false
  private isFirstJob = true
  private isPaused = false

  constructor(private readonly onChange: () => void) {}

  get isBusy(): boolean {
    return this.running > 0 || this.isOutdated || this.waiting.size > 0
  }

  createDefines(): SharedDefines {
    const group = new SharedDefines(() => this.invalidate())
    this.groups.push(group)
    return group
  }

  /** Recompiles whatever is outdated. It must not run during three's render, because compiling overwrites the list of lights. */
  update(scene: Scene, camera: Camera): void {
    this.scene = scene
    this.camera = camera
    if (this.isPaused || (!this.isOutdated && this.waiting.size === 0)) return
    if (this.isOutdated) for (const job of this.jobs) this.waiting.add(job)
    this.isOutdated = false
    const end = performance.now() + SLICE_MILLISECONDS
    for (const job of this.waiting) {
      this.waiting.delete(job)
      // Each job that is running asks for a frame when it is done, in which the rest are started.
      if (this.start(job) && performance.now() > end) break
    }
    this.finishIfIdle()
  }

  compile(meshes: readonly Mesh[]): Compilation {
    const job: Job = {
      meshes,
      standIns: [],
      isReady: false,
      done: Promise.resolve(),
      dispose: () => {
        this.waiting.delete(job)
        if (this.jobs.delete(job)) this.release(job.standIns, job.done)
      },
    }
    this.jobs.add(job)
    // The features that are set after the first may still change the defines, so that job waits for the next update.
    if (this.isFirstJob || this.isPaused) this.invalidate()
    this.isFirstJob = false
    if (!this.isOutdated) this.start(job)
    this.finishIfIdle()
    return job
  }

  /** Starts nothing while paused. Jobs wait, and keep `isBusy` true. */
  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused
  }

  dispose(): void {
    for (const job of this.jobs) job.dispose()
  }

  /** Starts to compile copies of the meshes' materials, which it adds to `standIns`. `isNew` is false if no program is new. */
  protected abstract compileStandIns(
    meshes: readonly Mesh[],
    standIns: Material[],
  ): { done: Promise<unknown>; isNew: boolean }

  protected invalidate(): void {
    this.isOutdated = true
    this.onChange()
  }

  /** Returns the defines that a material will have once everything has compiled. */
  protected wantedDefines(material: Material): Defines | undefined {
    let defines = material.defines as Defines | undefined
    for (const { materials, wanted } of this.groups)
      if (materials.has(material)) defines = mergeDefines(defines, wanted)
    return defines
  }

  /** Returns whether the job needs a new program. */
  private start(job: Job): boolean {
    const { standIns: outdated, done: before } = job
    const { done, isNew } = this.compileStandIns(job.meshes, (job.standIns = []))
    job.done = Promise.all([before, done]).then(() => {})
    this.release(outdated, job.done)
    // Programs that exist already need no wait, so that a change which compiles nothing shows in the very next frame.
    if (!isNew && this.running === 0) return false
    this.running++
    job.done.then(() => {
      this.running--
      this.finishIfIdle()
      this.onChange()
    })
    return isNew
  }

  /** Everything becomes ready together, because a new mesh must not draw with defines that are about to change. */
  private finishIfIdle(): void {
    if (this.isBusy) return
    for (const group of this.groups) group.apply()
    for (const job of this.jobs) job.isReady = true
  }

  /** Older releases of three throw if a material is disposed of while `compileAsync` waits for it. */
  private release(materials: Material[], done: Promise<unknown>): void {
    done.then(() => materials.forEach((material) => material.dispose()))
  }
}
