import { BufferGeometry, Mesh, type Material } from 'three'
import { AFTER_OPAQUE } from '../../engine/view/renderOrder'

/**
 * One triangle that fills the picture at the far plane. Its material places the corners, so it adds nothing to the
 * scene's bounds, and an override material draws nothing for it.
 */
export class SkyMesh extends Mesh<BufferGeometry, Material> {
  constructor(material: Material) {
    super(new BufferGeometry(), material)
    this.geometry.setDrawRange(0, 3)
    this.frustumCulled = false
    // After the opaque objects, so that only the pixels that show it are shaded, but before cut-outs that blend with it.
    this.renderOrder = AFTER_OPAQUE / 2
    this.layers.enableAll()
  }

  override raycast(): void {}
}
