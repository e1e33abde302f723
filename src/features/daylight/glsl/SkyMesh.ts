import { BufferGeometry, DoubleSide, Mesh, ShaderMaterial } from 'three'
import { AFTER_OPAQUE } from '../../../engine/view/renderOrder'
import daylightGlsl from './daylight.glsl?raw'
import fragmentGlsl from './sky.frag.glsl?raw'
import vertexShader from './sky.vert.glsl?raw'

/**
 * One triangle that fills the picture at the far plane. It has no positions, so it adds nothing to the scene's bounds,
 * and an override material draws nothing for it.
 */
export class SkyMesh extends Mesh<BufferGeometry, ShaderMaterial> {
  constructor() {
    const fragmentShader = `${daylightGlsl}\n${fragmentGlsl}`
    super(
      new BufferGeometry(),
      new ShaderMaterial({ name: 'Sward sky', vertexShader, fragmentShader, side: DoubleSide, depthWrite: false }),
    )
    this.geometry.setDrawRange(0, 3)
    this.frustumCulled = false
    // After the opaque objects, so that only the pixels that show it are shaded, but before cut-outs that blend with it.
    this.renderOrder = AFTER_OPAQUE / 2
    this.layers.enableAll()
  }

  override raycast(): void {}
}
