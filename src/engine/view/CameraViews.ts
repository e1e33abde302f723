import type { ArrayCamera, Camera, Object3D, Scene } from 'three'
import type { Backend } from '../Backend'
import { CameraView } from './CameraView'
import { eyesOf, isSplitScreen } from './CullingFrustum'
import type { Viewer } from './Viewer'

/** A view that has not been drawn for this many frames is dropped. */
const MAX_IDLE_FRAMES = 300
/** Once there are this many views, a new camera reuses an idle one. Some apps make a new camera for each render. */
const VIEW_POOL_SIZE = 12

/** The views of all the cameras that draw a terrain. */
export class CameraViews {
  /** The view of the default camera, or of a headset. */
  readonly main = new CameraView(true)
  /** The camera that three is building its render list for, or last did. */
  camera!: Camera
  private readonly all = [this.main]
  private readonly active: CameraView[] = []

  constructor(
    private readonly root: Object3D,
    private readonly viewer: Viewer,
    private readonly backend: Backend,
  ) {
    this.main.object.visible = false
    root.add(this.main.object)
  }

  /** Makes only this camera's meshes visible, and returns its views: one, or one for each part of a split screen. */
  activate(camera: Camera, defaultCamera: Camera, scene: Scene): readonly CameraView[] {
    const { active, backend } = this
    this.camera = camera
    for (const view of this.all) view.object.visible = false
    const parts = isSplitScreen(camera) ? (camera as ArrayCamera).cameras : undefined
    const count = parts?.length ?? 1
    for (let index = 0; index < count; index++) {
      const own = parts?.[index] ?? camera
      const isMain = own === defaultCamera || own === backend.xrCamera
      const view = (active[index] = isMain ? this.main : this.viewFor(own))
      view.update(
        own,
        isMain ? 0 : this.pixelHeightOf(parts?.[index] ?? eyesOf(own)?.[0]),
        this.viewer,
        this.root.matrixWorld,
      )
      view.drawsCutOutsLast = backend.needsCutOutsLast(scene)
      view.object.visible = true
    }
    active.length = count
    return active
  }

  /** Returns the view that a draw with this camera belongs to. */
  of(camera: Camera): CameraView {
    const { all } = this
    for (let index = 1; index < all.length; index++) if (all[index].owns(camera)) return all[index]
    return this.main
  }

  /** Disposes of the views that have not been drawn for a long time. Call it once a frame. */
  dropIdle(): void {
    const { all } = this
    for (let index = all.length - 1; index > 0; index--)
      if (++all[index].idleFrames > MAX_IDLE_FRAMES) all.splice(index, 1)[0].dispose()
  }

  dispose(): void {
    for (const view of this.all) view.dispose()
  }

  /** `eye` is one of an array camera's cameras, each of which has a viewport of its own. */
  private pixelHeightOf(eye: Camera | undefined): number {
    return Math.max(1, Math.round(eye?.viewport?.w ?? this.backend.viewportHeight()))
  }

  private viewFor(camera: Camera): CameraView {
    const { all } = this
    let idlest: CameraView | undefined
    for (let index = 1; index < all.length; index++) {
      if (all[index].camera === camera) return all[index]
      if (all[index].idleFrames > (idlest?.idleFrames ?? 1)) idlest = all[index]
    }
    if (idlest && all.length >= VIEW_POOL_SIZE) return idlest
    const view = new CameraView()
    all.push(view)
    this.root.add(view.object)
    return view
  }
}
