import { LOD, Matrix4, Object3D, Vector3, type Camera, type PerspectiveCamera } from 'three'
import type { Region } from '../../core/region'
import { clamp } from '../../core/scalar'
import { eyesOf, CullingFrustum } from '../../engine/view/CullingFrustum'
import { Revisions } from '../../engine/view/Revisions'
import { Bounds } from '../../streaming/Bounds'
import type { DrawnGround } from '../../streaming/DrawnGround'
import { LodMetrics } from '../../streaming/LodMetrics'
import type { GroundMesh } from './GroundMesh'
import { GroundTiles } from './GroundTiles'
import { Horizon } from './Horizon'

/** Returns false for a mirror's camera, whose oblique near plane can cut away the hills that would hide a tile. */
function isPlainPerspective({ projectionMatrix: { elements } }: Camera): boolean {
  return elements[15] === 0 && elements[2] === 0 && elements[6] === 0
}

/**
 * Holds the ground's meshes, and culls those that are out of view or behind hills. Three's own culling uses bounding
 * spheres, which fit flat tiles badly, and older releases ignore the cameras of an `ArrayCamera`.
 *
 * Three calls `LOD.update` as it walks the scene to build a render list, so the meshes are placed between two empty
 * LODs. The first hides the meshes that are culled. The second shows them all again, for the shadow passes.
 */
export class GroundCuller extends Object3D {
  readonly tiles = new GroundTiles()
  /** The horizon of the last camera that was culled, if it has one. */
  validHorizon: Horizon | undefined
  private readonly frustum = new CullingFrustum()
  private readonly culled = new Revisions()
  private readonly box = new Bounds()
  private readonly metrics = new LodMetrics()
  /** The point of the ground that is under the camera. */
  private readonly below = new Vector3()
  private readonly horizon = new Horizon()
  private readonly toGround = new Matrix4()
  private readonly inView: GroundMesh[] = []
  private camera: Camera | undefined

  constructor(private readonly ground: DrawnGround) {
    super()
    this.add(
      Object.assign(new LOD(), { update: () => this.apply(true) }),
      this.tiles,
      Object.assign(new LOD(), { update: () => this.apply(false) }),
    )
  }

  private get meshes(): GroundMesh[] {
    return this.tiles.children as GroundMesh[]
  }

  /** Call when the meshes change. */
  invalidate(): void {
    this.culled.reset()
  }

  /** Sets each mesh's `isSeen`. `isOccluder` is true if the ground is opaque and has no holes. */
  cull(camera: Camera, groundToWorld: Matrix4, bounds: Region | null, isOccluder: boolean): void {
    const eyes = eyesOf(camera)
    if (eyes || camera !== this.camera) this.culled.reset()
    if (!eyes) this.frustum.update(camera, groundToWorld)
    this.camera = camera
    if (!this.culled.haveChanged(eyes ? -1 : this.frustum.revision, Number(isOccluder))) return
    for (const mesh of this.meshes) mesh.isSeen = false
    if (!eyes) this.markSeen(camera, groundToWorld, bounds, isOccluder)
    else for (const eye of eyes) this.markSeen(eye, groundToWorld, bounds, isOccluder)
    if (eyes) this.validHorizon = undefined
  }

  private markSeen(eye: Camera, groundToWorld: Matrix4, bounds: Region | null, isOccluder: boolean): void {
    const { box, horizon, inView, frustum } = this
    frustum.update(eye, groundToWorld)
    let count = 0
    for (const mesh of this.meshes)
      if (this.metrics.measureOutside(box.setFromBox(mesh.box), frustum.planes).outside <= 0) inView[count++] = mesh
    inView.length = count
    const place = this.placeEye(eye, groundToWorld, bounds)
    if (place === 'below') this.tiles.camerasBelow.add(eye)
    else this.tiles.camerasBelow.delete(eye)
    // Hills hide tiles only if the eye is above solid ground, so that every ray that goes below the ground has hit it.
    const hasHorizon = isOccluder && place === 'above' && isPlainPerspective(eye)
    this.validHorizon = hasHorizon ? horizon : undefined
    if (hasHorizon) {
      horizon.clear()
      for (const mesh of inView)
        for (let part = 0; part < mesh.parts; part++) horizon.add(mesh.getPartBounds(part, box))
      horizon.close()
    }
    for (const mesh of inView) mesh.isSeen ||= !hasHorizon || this.showsOverHorizon(mesh)
  }

  /**
   * Finds where the camera is relative to the ground. It counts as below if its near plane can cut into the ground.
   * Outside the bounds, it is compared with the nearest edge.
   */
  private placeEye(camera: Camera, groundToWorld: Matrix4, bounds: Region | null): 'above' | 'below' | 'beside' {
    const { box, below, ground } = this
    this.toGround.multiplyMatrices(camera.matrixWorldInverse, groundToWorld).invert()
    const eye = this.horizon.eye.setFromMatrixPosition(this.toGround)
    below.x = bounds ? clamp(eye.x, bounds.minX, bounds.maxX - 1e-3) : eye.x
    below.z = bounds ? clamp(eye.z, bounds.minZ, bounds.maxZ - 1e-3) : eye.z
    below.y = Infinity
    box.setFromPoint(below)
    box.maxX += 1
    box.maxZ += 1
    ground.narrowTo(box)
    ground.snap(below)
    if (below.y === Infinity) return 'beside'
    const near = Math.max((camera as PerspectiveCamera).near ?? 0, 0) * this.toGround.getMaxScaleOnAxis()
    if (eye.y - below.y <= near) return 'below'
    return below.x === eye.x && below.z === eye.z ? 'above' : 'beside'
  }

  private showsOverHorizon(mesh: GroundMesh): boolean {
    const { box, horizon } = this
    if (horizon.hides(box.setFromBox(mesh.box))) return false
    for (let part = 0; part < mesh.parts; part++)
      if (
        !horizon.hides(mesh.getPartBounds(part, box)) &&
        this.metrics.measureOutside(box, this.frustum.planes).outside <= 0
      )
        return true
    return false
  }

  private apply(isListing: boolean): void {
    for (const mesh of this.meshes) {
      mesh.visible = mesh.isSeen || !isListing
      mesh.frustumCulled = !isListing
    }
  }
}
