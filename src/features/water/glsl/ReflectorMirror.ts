import {
  BufferGeometry,
  Vector2,
  type Camera,
  type Matrix4,
  type Scene,
  type ShaderMaterial,
  type WebGLRenderer,
} from 'three'
import { Reflector } from 'three/addons/objects/Reflector.js'
import { MIRROR_RESOLUTION, type Mirror } from '../../../backends/glsl/Mirror'

/** A mirror on `WebGLRenderer`. */
export class ReflectorMirror implements Mirror {
  readonly rowDirection = 1
  private readonly reflector = new Reflector(new BufferGeometry(), { multisample: 0 })
  private readonly size = new Vector2()

  constructor(private readonly renderer: WebGLRenderer) {}

  get target() {
    return this.reflector.getRenderTarget()
  }

  get textureMatrix(): Matrix4 {
    return (this.reflector.material as ShaderMaterial).uniforms.textureMatrix.value
  }

  draw(scene: Scene, camera: Camera, planeToWorld: Matrix4): void {
    const { renderer, reflector, size } = this
    renderer.getDrawingBufferSize(size).multiplyScalar(MIRROR_RESOLUTION).ceil()
    this.target.setSize(size.x, size.y)
    reflector.matrixWorld.copy(planeToWorld)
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
