import { BufferAttribute, BufferGeometry, Mesh, Sphere, type Material, type Vector3 } from 'three'
import type { Region } from '../../../core/region'
import { AFTER_OPAQUE } from '../../../engine/view/renderOrder'
import type { OverlayMaterial, OverlayMaterials, OverlayTile } from './OverlayMaterials'

/** One tile of an overlay. It lies exactly on the ground that the user draws, and neither casts shadows nor stops rays. */
export class OverlayMesh extends Mesh<BufferGeometry, Material> {
  readonly bytes: number
  private drawsBareGround = false
  private readonly own: OverlayMaterial

  constructor(
    readonly tile: OverlayTile,
    region: Region,
    materials: OverlayMaterials,
  ) {
    const own = materials.create(tile)
    super(new BufferGeometry(), own.material)
    this.own = own
    const { positions, normals, coverUvs, indices, cover } = tile
    const { geometry } = this
    geometry.setIndex(new BufferAttribute(indices, 1))
    geometry.setAttribute('position', new BufferAttribute(positions, 3))
    geometry.setAttribute('normal', new BufferAttribute(normals, 3))
    geometry.setAttribute('uv', new BufferAttribute(coverUvs, 2))
    geometry.computeBoundingBox()
    geometry.boundingSphere = geometry.boundingBox!.getBoundingSphere(new Sphere())
    this.bytes = [positions, normals, coverUvs, indices, cover].reduce((sum, array) => sum + array.byteLength, 0)
    this.name = 'Sward overlay'
    this.renderOrder = AFTER_OPAQUE
    this.position.set(region.minX, 0, region.minZ)
    this.updateMatrix()
    this.matrixAutoUpdate = false
  }

  /** Sets whether the triangles that no cover reaches are drawn too, as they must be under snow or fallen leaves. */
  setDrawsBareGround(isDrawn: boolean): void {
    this.drawsBareGround = isDrawn
    this.selectTriangles(true)
    this.visible = this.geometry.drawRange.count > 0
  }

  protected selectTriangles(hasSkirts: boolean): void {
    const { drawsBareGround } = this
    const { groupEnds } = this.tile
    const start = drawsBareGround ? 0 : groupEnds[0]
    this.geometry.setDrawRange(start, groupEnds[hasSkirts ? 2 + Number(drawsBareGround) : 1] - start)
  }

  follow(anchor: Vector3): void {
    this.own.corner.subVectors(this.position, anchor)
  }

  override raycast(): void {}

  override dispose(): void {
    this.removeFromParent()
    this.geometry.dispose()
    this.own.dispose()
  }
}
