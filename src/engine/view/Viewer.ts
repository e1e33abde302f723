import { Matrix4, Vector3, type Camera, type Object3D, type WebGLRenderer } from 'three'
import type { Ground } from '../../core/ground/Ground'
import { clamp } from '../../core/scalar'
import { Site } from '../../core/Site'
import { MemoryBudget } from '../../streaming/MemoryBudget'
import { Viewpoint } from '../../streaming/Viewpoint'
import { CullingFrustum } from './CullingFrustum'

/** The reference picture, for which detail is 1: 540 pixels high with a field of view of 50°. */
const REFERENCE_HEIGHT = 540
const REFERENCE_FOCAL_LENGTH = 1 / Math.tan((25 * Math.PI) / 180)
/** Beyond this, nothing within the default reach is thinned any more. */
const FINEST_QUALITY = 24
const LONGEST_VIEW = 100_000

export interface ViewOptions {
  /** What to stream around, if not the camera. */
  around?: Object3D | null
  viewDistance?: number
  viewBias: number
  /** Infinite for a still, which takes all that fits the budget. */
  quality: number
  /** Mebibytes. */
  memoryBudget: number
}

interface Screen {
  gl: WebGLRenderer
  camera: Camera
  size: { height: number }
}

/** In a headset, that of an eye. */
function pixelHeightOf({ gl, size }: Screen): number {
  const eye = gl.xr.isPresenting ? gl.xr.getCamera().cameras[0] : undefined
  return Math.round(eye ? eye.viewport.w : size.height * gl.getPixelRatio())
}

/** Keeps a `Viewpoint` in step with three's camera. */
export class Viewer {
  readonly view = new Viewpoint()
  readonly budget = new MemoryBudget()
  readonly worldToGround = new Matrix4()
  /** The camera's position and the way it looks, in the ground's space. */
  readonly eye = new Vector3()
  readonly forward = new Vector3()
  private readonly sight = new CullingFrustum(this.view.planes)
  private readonly position = new Vector3()
  private readonly site = new Site()
  private options: ViewOptions | undefined
  private pixelHeight = 0

  update(screen: Screen, root: Object3D, ground: Ground, options: ViewOptions): void {
    const { view, worldToGround, eye, forward, position } = this
    const { camera } = screen
    const pixelHeight = pixelHeightOf(screen)
    camera.updateWorldMatrix(true, false)
    root.updateWorldMatrix(true, false)
    worldToGround.copy(root.matrixWorld).invert()
    let hasChanged = this.sight.update(camera, root.matrixWorld)
    eye.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(worldToGround)
    forward.setFromMatrixColumn(camera.matrixWorld, 2).negate().transformDirection(worldToGround)

    const isFlat = camera.projectionMatrix.elements[15] === 1
    const isAskedAnew = options !== this.options || pixelHeight !== this.pixelHeight || this.budget.isStale
    if (!hasChanged && !isAskedAnew && !isFlat && !options.around && position.equals(eye)) return
    this.options = options
    this.pixelHeight = pixelHeight
    const focalLength = Math.abs(camera.projectionMatrix.elements[5])
    const scale = root.matrixWorld.getMaxScaleOnAxis()
    if (options.around) options.around.getWorldPosition(position).applyMatrix4(worldToGround)
    else if (isFlat) this.lookAtGround(ground)
    else position.copy(eye)

    // By the root, so that a picture twice as high costs about twice the blades, not four times.
    const asked = Math.min(options.quality, FINEST_QUALITY) * Math.sqrt(clamp(pixelHeight / REFERENCE_HEIGHT, 0.25, 4))
    const zoom = isFlat ? Infinity : focalLength / REFERENCE_FOCAL_LENGTH
    const nearest = isFlat ? REFERENCE_FOCAL_LENGTH / (focalLength * scale) : 0
    const detail = this.budget.fit(asked, zoom, nearest, options.memoryBudget, options.quality === Infinity)
    const far = 'far' in camera ? (camera.far as number) / scale : LONGEST_VIEW
    // The far plane is further off at the picture's sides than at its centre.
    const viewDistance = options.viewDistance ?? Math.min(far * 1.4, LONGEST_VIEW)
    const biasX = forward.x * options.viewBias
    const biasZ = forward.z * options.viewBias

    hasChanged ||= view.x !== position.x || view.y !== position.y || view.z !== position.z || view.detail !== detail
    hasChanged ||= view.viewDistance !== viewDistance || view.biasX !== biasX || view.biasZ !== biasZ
    if (!hasChanged) return
    view.x = position.x
    view.y = position.y
    view.z = position.z
    view.biasX = biasX
    view.biasZ = biasZ
    view.detail = detail
    view.zoom = zoom
    view.nearest = nearest
    view.viewDistance = viewDistance
    view.revision++
  }

  /** An orthographic camera's distance means nothing, so the range is centred on what it looks at. */
  private lookAtGround(ground: Ground): void {
    const { eye, forward, position, site } = this
    position.copy(eye)
    for (let step = 0, height = 0; step < 3 && forward.y < -0.05; step++) {
      position.copy(eye).addScaledVector(forward, (height - eye.y) / forward.y)
      site.x = position.x
      site.z = position.z
      if (ground.locate(site)) height = site.y
    }
  }
}
