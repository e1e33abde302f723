import { Group, type Camera, type Material, type Mesh, type Scene } from 'three'
import type { WebGPURenderer } from 'three/webgpu'
import type { Compilation } from '../../engine/Backend'
import { SharedDefines } from '../glsl/SharedDefines'

/** After a build of this many milliseconds, the page gets a turn. */
const LONG_BUILD = 4

const doNothing = () => {}

/** Returns an object that needs the same pipeline as the mesh, and holds on to it until it is disposed of. */
function standInFor(mesh: Mesh): Mesh {
  const own = { parent: null, children: [], visible: true, frustumCulled: false, _listeners: undefined }
  return Object.assign(Object.create(mesh), own, { onBeforeRender: doNothing, onAfterRender: doNothing })
}

/** Builds node materials and compiles their pipelines in the background, before they are first drawn. */
export class NodeCompiler {
  private readonly groups: SharedDefines[] = []
  private scene!: Scene
  private camera!: Camera
  private running = 0
  private queue = Promise.resolve()

  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly onChange: () => void,
  ) {}

  get isBusy(): boolean {
    return this.running > 0
  }

  createDefines(): SharedDefines {
    const group: SharedDefines = new SharedDefines(() => {
      group.apply()
      this.onChange()
    })
    this.groups.push(group)
    return group
  }

  update(scene: Scene, camera: Camera): void {
    this.scene = scene
    this.camera = camera
  }

  compile(meshes: readonly Mesh[]): Compilation {
    const standIns = meshes.map(standInFor)
    let isDisposed = false
    const pipelines: Promise<unknown>[] = []
    for (const standIn of standIns)
      this.queue = this.queue.then(async () => {
        if (isDisposed) return
        const began = performance.now()
        pipelines.push(this.start(standIn))
        if (performance.now() - began > LONG_BUILD) await new Promise((resolve) => setTimeout(resolve))
      })
    this.running++
    const done = this.queue
      .then(() => Promise.all(pipelines))
      .finally(() => {
        this.running--
        job.isReady = true
        this.onChange()
      })
    const job = {
      isReady: false,
      dispose() {
        isDisposed = true
        done.then(() => standIns.forEach((standIn) => standIn.dispatchEvent({ type: 'dispose' } as never)))
      },
    }
    return job
  }

  /**
   * Three builds the first mesh of a call at once, and the others after a pause, by when another render may have replaced
   * the list of lights. So each mesh has a call of its own.
   */
  private async start(standIn: Mesh): Promise<unknown> {
    const { renderer, scene, camera } = this
    // Sward's materials choose their blending in `onBeforeRender`.
    ;(standIn.material as Material).onBeforeRender(
      renderer as never,
      scene,
      camera,
      standIn.geometry,
      standIn,
      null as never,
    )
    return renderer.compileAsync(Object.assign(new Group(), { children: [standIn] }), camera, scene)
  }
}
