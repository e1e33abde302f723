import { Group, type EventDispatcher, type Material, type Mesh, type RenderTarget } from 'three'
import type { MRTNode, WebGPURenderer } from 'three/webgpu'
import { BackgroundCompiler } from '../glsl/BackgroundCompiler'
import { adaptMaterial } from './overrideMaterial'

/** After this many milliseconds of building, the page gets a turn. */
const SLICE = 6

const doNothing = () => {}
const own = (value: unknown) => ({ value, writable: true, enumerable: true, configurable: true })

/** A build uploads what it reads, and nobody would free a geometry or a texture that was disposed of before. */
const disposed = new WeakSet<object>()
const noteDisposal = ({ target }: { target: object }) => void disposed.add(target)

/** Builds node materials, one at a time, and compiles their pipelines. */
export class NodeCompiler extends BackgroundCompiler {
  /** Where the default camera last drew. A post-processing pass has other outputs than the canvas, and so other shaders. */
  private target: RenderTarget | null = null
  private outputs: MRTNode | null = null
  private queue = Promise.resolve()
  private busyTime = 0
  private isDisposed = false

  constructor(
    private readonly renderer: WebGPURenderer,
    onChange: () => void,
  ) {
    super(onChange)
  }

  noteOutput(): void {
    if (this.scene?.overrideMaterial) return
    this.target = this.renderer.getRenderTarget()
    this.outputs = this.renderer.getMRT()
  }

  override dispose(): void {
    super.dispose()
    this.isDisposed = true
  }

  protected compileStandIns(meshes: readonly Mesh[], standIns: Material[]) {
    const pipelines = meshes.map((mesh) => {
      const standIn = this.standInFor(mesh)
      standIns.push(standIn.material)
      const used = [mesh.geometry, mesh.material as Material]
      for (const resource of used as EventDispatcher<{ dispose: object }>[])
        resource.addEventListener('dispose', noteDisposal)
      const isGone = () => this.isDisposed || used.some((resource) => disposed.has(resource))
      const started = this.queue.then(() => [isGone() || this.build(standIn)])
      this.queue = started.then(() => this.pause())
      return started.then(([pipeline]) => pipeline)
    })
    return { done: Promise.all(pipelines), isNew: meshes.length > 0 }
  }

  /** Three's key for a build lists a material's own properties, so the stand-in's material has copies of them all. */
  private standInFor(mesh: Mesh): Mesh<never, Material> {
    adaptMaterial(mesh, this.renderer, this.scene, this.camera)
    const original = mesh.material as Material
    const material = Object.create(Object.getPrototypeOf(original), {
      ...Object.getOwnPropertyDescriptors(original),
      ...('defines' in original && { defines: own(this.wantedDefines(original)) }),
      _listeners: own(undefined),
    })
    const settings = {
      material,
      geometry: mesh.geometry,
      parent: null,
      children: [],
      visible: true,
      frustumCulled: false,
      _listeners: undefined,
    }
    return Object.assign(Object.create(mesh), settings, { onBeforeRender: doNothing, onAfterRender: doNothing })
  }

  /**
   * Three builds the first mesh of a call at once, and the others after a pause, by when another render may have replaced
   * the list of lights. So each mesh has a call of its own.
   */
  private build(standIn: Mesh): Promise<unknown> {
    const { renderer } = this
    const began = performance.now()
    const [target, outputs] = [renderer.getRenderTarget(), renderer.getMRT()]
    renderer.setRenderTarget(this.target)
    renderer.setMRT(this.outputs)
    const compiled = renderer.compileAsync(Object.assign(new Group(), { children: [standIn] }), this.camera, this.scene)
    renderer.setRenderTarget(target)
    renderer.setMRT(outputs)
    this.busyTime += performance.now() - began
    // Three reports a failure itself, and would meet it again when the mesh is drawn.
    return compiled.catch(doNothing)
  }

  private async pause(): Promise<void> {
    if (this.busyTime < SLICE) return
    this.busyTime = 0
    await new Promise((resolve) => setTimeout(resolve))
  }
}
