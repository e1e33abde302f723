import { Group, type Camera, type Material, type Mesh, type Scene } from 'three'
import type { WebGPURenderer } from 'three/webgpu'
import type { Compilation } from '../../engine/Backend'
import { SharedDefines } from '../glsl/SharedDefines'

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
    const { renderer, scene, camera } = this
    // Sward's materials choose their blending in `onBeforeRender`.
    for (const mesh of meshes) (mesh.material as Material).onBeforeRender(renderer as never, scene, camera, mesh.geometry, mesh, null as never)
    const children = meshes.map(standInFor)
    this.running++
    const done = renderer.compileAsync(Object.assign(new Group(), { children }), camera, scene).finally(() => {
      this.running--
      job.isReady = true
      this.onChange()
    })
    const release = () => children.forEach((standIn) => standIn.dispatchEvent({ type: 'dispose' } as never))
    const job = { isReady: false, dispose: () => void done.then(release) }
    return job
  }
}
