import {
  BufferGeometry,
  Matrix4,
  Vector2,
  type Camera,
  type Object3D,
  type Scene,
  type ShaderMaterial,
  type WebGLRenderer,
} from 'three'
import { Reflector } from 'three/addons/objects/Reflector.js'

/** Ripples blur a reflection, so it is drawn at this share of the canvas's width and height. */
const RESOLUTION = 0.75

/** Draws the scene as a level mirror shows it. */
export class Mirror {
  private readonly reflector = new Reflector(new BufferGeometry(), { multisample: 0 })
  private readonly plane = new Matrix4().makeRotationX(-Math.PI / 2)
  private readonly size = new Vector2()

  get target() {
    return this.reflector.getRenderTarget()
  }

  /** Turns a point of the mirror, as (x, −z, 0, 1) in the mesh's space, into a place in the target. */
  get textureMatrix(): Matrix4 {
    return (this.reflector.material as ShaderMaterial).uniforms.textureMatrix.value
  }

  /** The mirror lies at `level` in the mesh's space. */
  draw(renderer: WebGLRenderer, scene: Scene, camera: Camera, mesh: Object3D, level: number): void {
    const { reflector, size } = this
    renderer.getDrawingBufferSize(size).multiplyScalar(RESOLUTION).ceil()
    this.target.setSize(size.x, size.y)
    reflector.matrixWorld.multiplyMatrices(mesh.matrixWorld, this.plane.setPosition(0, level, 0))
    ;(reflector.onBeforeRender as (renderer: WebGLRenderer, scene: Scene, camera: Camera) => void)(
      renderer,
      scene,
      camera,
    )
  }

  dispose(): void {
    this.reflector.dispose()
  }
}
