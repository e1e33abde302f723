import { Matrix4, Vector3, type Camera, type Object3D } from 'three'
import type { Ground } from '../../core/ground/Ground'
import { clamp } from '../../core/scalar'
import { Site } from '../../core/Site'
import { MemoryBudget } from '../../streaming/MemoryBudget'
import { Viewpoint } from '../../streaming/Viewpoint'
import type { TerrainOptions } from '../input/TerrainInput'
import { resolveObject } from '../scene/ObjectOrRef'
import { CullingFrustum } from './CullingFrustum'
import { Lens } from './Lens'

/** Detail is 1 on a canvas that is this many pixels high. */
const REFERENCE_HEIGHT = 540
/** At this quality nothing within the default `fadeDistance` is thinned, so a higher one would add nothing. */
const MAX_QUALITY = 24
/** Below this quality, memory is saved too. */
const SMALL_DEVICE_QUALITY = 0.5
const MAX_VIEW_DISTANCE = 100_000

/** Keeps the `Viewpoint` that tiles stream around in step with the default camera. */
export class Viewer {
  readonly view = new Viewpoint()
  readonly budget = new MemoryBudget()
  readonly worldToGround = new Matrix4()
  readonly lens = new Lens()
  pixelHeight = 0
  private readonly frustum = new CullingFrustum(this.view.planes)
  private readonly position = new Vector3()
  private readonly site = new Site()
  private options: TerrainOptions | undefined

  update(camera: Camera, pixelHeight: number, root: Object3D, ground: Ground, options: TerrainOptions): void {
    const { view, worldToGround, lens, position } = this
    camera.updateWorldMatrix(true, false)
    root.updateWorldMatrix(true, false)
    worldToGround.copy(root.matrixWorld).invert()
    let hasChanged = this.frustum.update(camera, root.matrixWorld)
    lens.locate(camera, worldToGround)

    const around = resolveObject(options.viewer)
    const hasNewSettings = options !== this.options || pixelHeight !== this.pixelHeight || this.budget.isStale
    if (!hasChanged && !hasNewSettings && !lens.isOrthographic && !around && position.equals(lens.position)) return
    this.options = options
    this.pixelHeight = pixelHeight
    view.savesMemory = options.quality < SMALL_DEVICE_QUALITY
    lens.measure(camera, root.matrixWorld)
    if (around) around.getWorldPosition(position).applyMatrix4(worldToGround)
    else if (lens.isOrthographic) this.lookAtGround(ground)
    else position.copy(lens.position)

    // With the square root, a picture twice as high costs about twice the blades, not four times as many.
    const asked = Math.min(options.quality, MAX_QUALITY) * Math.sqrt(clamp(pixelHeight / REFERENCE_HEIGHT, 0.25, 4))
    const { zoom, nearest } = lens
    const { revision } = this.budget
    const detail = this.budget.fit(asked, zoom, nearest, options.memoryBudget, options.quality === Infinity)
    const far = 'far' in camera ? (camera.far as number) / root.matrixWorld.getMaxScaleOnAxis() : MAX_VIEW_DISTANCE
    // The far plane is further off at the picture's sides than at its centre.
    const viewDistance = options.viewDistance ?? Math.min(far * 1.4, MAX_VIEW_DISTANCE)
    const biasX = lens.forward.x * options.viewBias
    const biasZ = lens.forward.z * options.viewBias

    hasChanged ||= view.x !== position.x || view.y !== position.y || view.z !== position.z || view.detail !== detail
    hasChanged ||= view.viewDistance !== viewDistance || view.biasX !== biasX || view.biasZ !== biasZ
    if (!hasChanged && this.budget.revision === revision) return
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

  /**
   * Sets `position` to the ground that an orthographic camera looks at, since its own position does not affect its
   * picture.
   */
  private lookAtGround(ground: Ground): void {
    const { position, site } = this
    const { position: eye, forward } = this.lens
    position.copy(eye)
    for (let step = 0, height = 0; step < 3 && forward.y < -0.05; step++) {
      position.copy(eye).addScaledVector(forward, (height - eye.y) / forward.y)
      site.x = position.x
      site.z = position.z
      if (ground.locate(site)) height = site.y
    }
  }
}
