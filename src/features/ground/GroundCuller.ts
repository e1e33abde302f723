import { LOD, Matrix4, Object3D, type Camera, type PerspectiveCamera } from 'three'
import { Gauge } from '../../streaming/Gauge'
import type { RenderContext } from '../../engine/RenderContext'
import { Revisions } from '../../engine/view/Revisions'
import { eyesOf, CullingFrustum } from '../../engine/view/CullingFrustum'
import type { GroundMesh } from './GroundMesh'
import { Horizon } from './Horizon'

/**
 * Holds the ground's meshes, and culls those out of view or behind hills. Three would use spheres, which for flat tiles
 * reach far into the view, and in older releases would ignore an array camera's own cameras. Three calls `LOD.update`
 * as it walks the scene to list a camera's draws, so the meshes lie between two such calls: the first hides those that
 * are not seen, and the second gives them all back to three, for the shadow passes.
 */
export class GroundCuller extends Object3D {
  readonly tiles = new Object3D()
  private readonly sight = new CullingFrustum()
  private readonly culled = new Revisions()
  private readonly gauge = new Gauge()
  private readonly horizon = new Horizon()
  private readonly toGround = new Matrix4()
  private readonly inView: GroundMesh[] = []

  constructor(private readonly field: RenderContext) {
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

  /** Sets each mesh's `isSeen`. `isSolid` is whether the ground has no hole and nothing shows through it. */
  cull(camera: Camera, groundToWorld: Matrix4, isSolid: boolean): void {
    const eyes = eyesOf(camera)
    if (eyes) this.culled.reset()
    else this.sight.update(camera, groundToWorld)
    if (!this.culled.haveChanged(eyes ? -1 : this.sight.revision, Number(isSolid))) return
    for (const mesh of this.meshes) mesh.isSeen = false
    if (!eyes) this.markSeen(camera, groundToWorld, isSolid)
    else for (const eye of eyes) this.markSeen(eye, groundToWorld, isSolid)
  }

  private markSeen(eye: Camera, groundToWorld: Matrix4, isSolid: boolean): void {
    const { gauge, horizon, inView, sight } = this
    sight.update(eye, groundToWorld)
    let count = 0
    for (const mesh of this.meshes)
      if (gauge.around(mesh.box).against(sight.planes).outside <= 0) inView[count++] = mesh
    inView.length = count
    const hasHorizon = isSolid && this.placeEye(eye, groundToWorld)
    if (hasHorizon) {
      horizon.clear()
      for (const mesh of inView) for (let part = 0; part < mesh.parts; part++) horizon.add(mesh.framePart(part, gauge))
      horizon.close()
    }
    for (const mesh of inView) mesh.isSeen ||= !hasHorizon || this.showsOverHorizon(mesh)
  }

  /** False unless every ray that goes below the ground must meet it, and be stopped. */
  private placeEye(camera: Camera, groundToWorld: Matrix4): boolean {
    const { gauge } = this
    const { elements } = camera.projectionMatrix
    // A mirror's near plane is slanted, and cuts hills away.
    if (elements[15] !== 0 || elements[2] !== 0 || elements[6] !== 0) return false
    this.toGround.multiplyMatrices(camera.matrixWorldInverse, groundToWorld).invert()
    const eye = this.horizon.eye.setFromMatrixPosition(this.toGround)
    gauge.minX = eye.x
    gauge.minZ = eye.z
    gauge.maxX = eye.x + 1
    gauge.maxZ = eye.z + 1
    gauge.low = Infinity
    this.field.ground.narrowTo(gauge)
    this.field.ground.drop(gauge)
    return eye.y - gauge.low > (camera as PerspectiveCamera).near * this.toGround.getMaxScaleOnAxis()
  }

  private showsOverHorizon(mesh: GroundMesh): boolean {
    const { gauge, horizon } = this
    if (horizon.hides(gauge.around(mesh.box))) return false
    for (let part = 0; part < mesh.parts; part++)
      if (!horizon.hides(mesh.framePart(part, gauge)) && gauge.against(this.sight.planes).outside <= 0) return true
    return false
  }

  private apply(isListing: boolean): void {
    for (const mesh of this.meshes) {
      mesh.visible = mesh.isSeen || !isListing
      mesh.frustumCulled = !isListing
    }
  }
}
