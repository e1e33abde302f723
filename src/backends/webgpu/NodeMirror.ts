import { Matrix4, MeshBasicMaterial, type Camera, type RenderTarget, type Scene } from 'three'
import { reflector } from 'three/tsl'
import type { NodeFrame, WebGPURenderer } from 'three/webgpu'
import { MIRROR_RESOLUTION, type Mirror } from '../glsl/Mirror'

/** From clip space to a place in a target whose rows are counted from the top. */
const CLIP_TO_TARGET = new Matrix4().makeScale(0.5, -0.5, 1).setPosition(0.5, 0.5, 0)

/** A mirror on `WebGPURenderer`. It runs three's reflector node by hand, since no material holds that node. */
export class NodeMirror implements Mirror {
  target: RenderTarget | undefined
  readonly textureMatrix = new Matrix4()
  readonly rowDirection = -1
  private readonly reflector = reflector({ resolutionScale: MIRROR_RESOLUTION }).reflector
  private readonly frame: Partial<NodeFrame>

  constructor(renderer: WebGPURenderer) {
    // The reflector hides this material while it draws. The caller hides its own.
    this.frame = { renderer, material: new MeshBasicMaterial() }
  }

  draw(scene: Scene, camera: Camera, planeToWorld: Matrix4): void {
    const { reflector, frame } = this
    reflector.target.matrixWorld.copy(planeToWorld)
    frame.scene = scene
    frame.camera = camera
    reflector.updateBefore(frame as NodeFrame)
    const mirrored = reflector.getVirtualCamera(camera)
    this.target = reflector.getRenderTarget(mirrored)
    this.textureMatrix
      .multiplyMatrices(CLIP_TO_TARGET, mirrored.projectionMatrix)
      .multiply(mirrored.matrixWorldInverse)
      .multiply(planeToWorld)
  }

  dispose(): void {
    this.reflector.dispose()
  }
}
