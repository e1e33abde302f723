import {
  Object3D,
  VSMShadowMap,
  WebGLRenderTarget,
  type Camera,
  type Group,
  type Material,
  type Mesh,
  type Scene,
  type WebGLRenderer,
} from 'three'
import type { Compilation } from '../../engine/Backend'
import { mergeDefines, SharedDefines, type Defines } from '../glsl/SharedDefines'
import { matchShadowPass, standInFor } from './standIns'

/**
 * The kind of target that a pass draws into. Each needs its own programs, since tone mapping, colour space and
 * alpha-to-coverage differ.
 */
type Output = 'canvas' | 'target' | 'multisampled'

interface Job extends Compilation {
  isReady: boolean
  meshes: readonly Mesh[]
  /** The stand-in materials that keep its programs alive. */
  materials: Material[]
  done: Promise<unknown>
}

/** Compiles programs in the background before they are first drawn, and again before shared defines change. */
export class ShaderCompiler {
  private readonly jobs = new Set<Job>()
  private readonly groups: SharedDefines[] = []
  /** The kinds of target that the default camera has drawn into. Before its first frame, the canvas is assumed. */
  private readonly outputs = new Set<Output>()
  private readonly targets = new Map<Output, WebGLRenderTarget>()
  private scene!: Scene
  private camera!: Camera
  private running = 0
  private isOutdated = false

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly onChange: () => void,
  ) {}

  get isBusy(): boolean {
    return this.running > 0 || this.isOutdated
  }

  createDefines(): SharedDefines {
    const group = new SharedDefines(() => this.invalidate())
    this.groups.push(group)
    return group
  }

  noteOutput(): void {
    const target = this.renderer.getRenderTarget()
    const isCanvas = !target || 'isXRRenderTarget' in target
    const output = isCanvas ? 'canvas' : target.samples > 0 ? 'multisampled' : 'target'
    // There is no scene yet if the app renders before the terrain's first frame, while a feature is still loading.
    if (this.outputs.has(output) || this.scene?.overrideMaterial) return
    if (this.outputs.size > 0 || !isCanvas) this.invalidate()
    this.outputs.add(output)
  }

  /**
   * Recompiles whatever is outdated. It must not run during three's render, because compiling overwrites the list of
   * lights.
   */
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
      materials: [],
      isReady: false,
      done: Promise.resolve(),
      dispose: () => this.jobs.delete(job) && this.release(job.materials, job.done),
    }
    this.jobs.add(job)
    this.start(job)
    this.finishIfIdle()
    return job
  }

  dispose(): void {
    for (const job of this.jobs) job.dispose()
    for (const target of this.targets.values()) target.dispose()
  }

  private invalidate(): void {
    this.isOutdated = true
    this.onChange()
  }

  private start(job: Job): void {
    const { renderer, scene } = this
    const { materials: outdated, done: before } = job
    const programs = renderer.info.programs?.length
    job.materials = []
    const outputs = this.outputs.size > 0 ? [...this.outputs] : (['canvas'] as const)
    const passes = outputs.map((output) => this.compilePass(job, output, (mesh) => this.mainStandIn(mesh)))
    if (renderer.shadowMap.enabled && job.meshes.some((mesh) => mesh.castShadow && mesh.customDepthMaterial)) {
      // Three draws shadows with no scene, and so with no fog.
      const { fog } = scene
      scene.fog = null
      passes.push(this.compilePass(job, 'target', (mesh) => this.depthStandIn(mesh)))
      scene.fog = fog
    }
    job.done = Promise.all([before, ...passes]).then(() => {})
    this.release(outdated, job.done)
    // Programs that exist already need no wait, so that a change which compiles nothing shows in the very next frame.
    if (programs === renderer.info.programs?.length && this.running === 0) return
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

  private compilePass(job: Job, output: Output, standInOf: (mesh: Mesh) => Mesh<never, Material> | undefined) {
    const { renderer } = this
    const previous = renderer.getRenderTarget()
    if (output !== 'canvas' && !this.targets.has(output))
      this.targets.set(
        output,
        new WebGLRenderTarget(1, 1, { samples: output === 'target' ? 0 : 4, depthBuffer: false }),
      )
    const target = this.targets.get(output) ?? null
    if (target !== previous) renderer.setRenderTarget(target)
    try {
      const children = job.meshes.flatMap((mesh) => standInOf(mesh) ?? [])
      job.materials.push(...children.map(({ material }) => material))
      return renderer.compileAsync(Object.assign(new Object3D(), { children }), this.camera, this.scene)
    } finally {
      if (target !== previous) renderer.setRenderTarget(previous)
    }
  }

  private mainStandIn(mesh: Mesh): Mesh<never, Material> {
    const material = mesh.material as Material
    // Sward's materials adapt to the current target in `onBeforeRender`, so it must run before they are compiled.
    if (this.groups.some(({ materials }) => materials.has(material)))
      material.onBeforeRender(this.renderer, this.scene, this.camera, mesh.geometry, mesh, null as unknown as Group)
    return this.standIn(mesh, material)
  }

  private depthStandIn(mesh: Mesh): Mesh<never, Material> | undefined {
    if (!mesh.castShadow || !mesh.customDepthMaterial) return undefined
    const standIn = this.standIn(mesh, mesh.customDepthMaterial)
    matchShadowPass(standIn.material, mesh.material as Material, this.renderer.shadowMap.type === VSMShadowMap)
    return standIn
  }

  private standIn(mesh: Mesh, material: Material): Mesh<never, Material> {
    let defines = material.defines as Defines | undefined
    for (const { materials, wanted } of this.groups)
      if (materials.has(material)) defines = mergeDefines(defines, wanted)
    return standInFor(mesh, material, defines)
  }

  /** Older releases of three throw if a material is disposed of while `compileAsync` waits for it. */
  private release(materials: Material[], done: Promise<unknown>): void {
    done.then(() => materials.forEach((material) => material.dispose()))
  }
}
