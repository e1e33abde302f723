import { Object3D, Vector3, Vector4, type Camera, type Matrix4 } from 'three'
import { Viewpoint } from '../../streaming/Viewpoint'
import { CullingFrustum, eyesOf } from './CullingFrustum'
import { Lens } from './Lens'
import { Revisions } from './Revisions'
import type { Viewer } from './Viewer'

/** Cameras within this many metres of the default one count as standing there, so that two eyes see the same plants. */
const SAME_PLACE = 2

/**
 * One camera that draws the terrain. Features keep a draw list for each view, so a mirror can render in the middle of
 * another camera's pass. A view never shows more detail than the default camera, since only that much is resident.
 */
export class CameraView {
  /** Holds the meshes of this view's draw lists. It is visible only while three renders this camera. */
  readonly object = new Object3D()
  readonly frustum = new CullingFrustum()
  /** A copy of the viewer's viewpoint, with the limit on detail that this camera adds. */
  readonly viewpoint = new Viewpoint()
  /**
   * The camera's position with w = 1 or, for an orthographic one, the direction to it with w = 0, in the ground's
   * space.
   */
  readonly eye = new Vector4()
  /** The point that blended plants are sorted from. */
  readonly sortOrigin = new Viewpoint()
  /** Goes up whenever the frustum, the viewpoint or the eye changes. */
  revision = 0
  camera!: Camera
  /** Whether cut-outs must be drawn after what lies behind them. */
  drawsCutOutsLast = false
  /** How many frames have passed since it was last drawn. */
  idleFrames = 0
  /** Called when the view is dropped, so that features free its draw lists. */
  readonly disposers = new Set<() => void>()
  private readonly lens = new Lens()
  private readonly offset = new Vector3()
  private readonly seen = new Revisions()

  /** `isMain` is true for the view of the default camera. */
  constructor(readonly isMain = false) {}

  get isActive(): boolean {
    return this.object.visible
  }

  /**
   * Whether a draw with this camera is this view's. Three draws every view of a split screen with each of its cameras.
   */
  owns(camera: Camera): boolean {
    return camera === this.camera || eyesOf(this.camera)?.includes(camera) === true
  }

  /** `pixelHeight` is that of the camera's picture, or 0 for the default camera. */
  update(camera: Camera, pixelHeight: number, viewer: Viewer, groundToWorld: Matrix4): void {
    this.camera = camera
    this.idleFrames = 0
    this.frustum.update(camera, groundToWorld)
    if (!this.seen.haveChanged(this.frustum.revision, viewer.view.revision, pixelHeight)) return
    this.revision++
    this.viewpoint.copy(viewer.view)
    const lens = pixelHeight > 0 ? this.lens : viewer.lens
    if (pixelHeight > 0) {
      const first = eyesOf(camera)?.[0] ?? camera
      lens.locate(first, viewer.worldToGround)
      lens.measure(first, groundToWorld)
      this.limitDetail(viewer, viewer.view.detail * Math.sqrt(pixelHeight / Math.max(viewer.pixelHeight, 1)))
    }
    this.sortOrigin.copy(viewer.view)
    this.sortOrigin.x = lens.position.x
    this.sortOrigin.y = lens.position.y
    this.sortOrigin.z = lens.position.z
    if (lens.isOrthographic) this.eye.set(-lens.forward.x, -lens.forward.y, -lens.forward.z, 0)
    else this.eye.set(lens.position.x, lens.position.y, lens.position.z, 1)
  }

  dispose(): void {
    for (const dispose of this.disposers) dispose()
    this.object.removeFromParent()
  }

  /** Lowers the level of detail for a camera other than the default one. `detail` is what its picture's size needs. */
  private limitDetail(viewer: Viewer, detail: number): void {
    const { viewpoint, lens, offset } = this
    offset.subVectors(viewer.lens.position, lens.position)
    if (offset.length() <= SAME_PLACE) lens.position.copy(viewer.lens.position)
    else lens.position.add(offset.setLength(SAME_PLACE))
    viewpoint.eyeX = lens.position.x
    viewpoint.eyeY = lens.position.y
    viewpoint.eyeZ = lens.position.z
    viewpoint.eyeScale = 1 / (lens.zoom * detail)
    viewpoint.nearest = Math.max(viewpoint.nearest, (lens.nearest * viewpoint.detail) / detail)
  }
}
