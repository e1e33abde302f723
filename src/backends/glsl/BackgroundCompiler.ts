import type { Camera, Material, Mesh, Scene } from 'three'
import type { Compilation } from '../../engine/Backend'
import { mergeDefines, SharedDefines, type Defines } from './SharedDefines'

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
  private running = 0
  private isOutdated = false

  constructor(private readonly onChange: () => void) {}

  get isBusy(): boolean {
    return this.running > 0 || this.isOutdated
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
    if (!this.isOutdated) return
    this.isOutdated = false
    for (const job of this.jobs) this.start(job)
    this.finishIfIdle()
  }

  compile(meshes: readonly Mesh[]): Compilation {
    const job: Job = {
      meshes,
      standIns: [],
      isReady: false,
      done: Promise.resolve(),
      dispose: () => this.jobs.delete(job) && this.release(job.standIns, job.done),
    }
    this.jobs.add(job)
    this.start(job)
    this.finishIfIdle()
    return job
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

  private start(job: Job): void {
    const { standIns: outdated, done: before } = job
    const { done, isNew } = this.compileStandIns(job.meshes, (job.standIns = []))
    job.done = Promise.all([before, done]).then(() => {})
    this.release(outdated, job.done)
    // Programs that exist already need no wait, so that a change which compiles nothing shows in the very next frame.
    if (!isNew && this.running === 0) return
    this.running++
    job.done.then(() => {
      this.running--
      this.finishIfIdle()
      this.onChange()
    })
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
