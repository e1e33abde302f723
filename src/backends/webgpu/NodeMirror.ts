import {
  HalfFloatType,
  Matrix4,
  Plane,
  RenderTarget,
  Vector2,
  Vector4,
  WebGLCoordinateSystem,
  type Camera,
  type PerspectiveCamera,
  type Scene,
} from 'three'
import { RendererUtils, type WebGPURenderer } from 'three/webgpu'
import { MIRROR_RESOLUTION, type Mirror } from '../glsl/Mirror'

/** From clip space to a place in a target whose rows are counted from the top. */
const CLIP_TO_TARGET = new Matrix4().makeScale(0.5, -0.5, 1).setPosition(0.5, 0.5, 0)
const FLIP_X = new Matrix4().makeScale(-1, 1, 1)
const FLIP_Z = new Matrix4().makeScale(1, 1, -1)

const matrix = new Matrix4()
const corner = new Vector4()
const row = new Vector4()

/** Tilts a camera's near plane onto a plane in its view space, so that nothing behind that plane is drawn. */
function clipAt({ projectionMatrix, reversedDepth, coordinateSystem }: Camera, { normal, constant }: Plane): void {
  const { elements } = projectionMatrix
  const far = reversedDepth ? 0 : 1
  // The far plane goes through the corner of the view that lies furthest from the new near plane.
  corner.set(Math.sign(normal.x), Math.sign(normal.y), far, 1)
  corner.applyMatrix4(matrix.copy(projectionMatrix).invert())
  row.set(normal.x, normal.y, normal.z, constant).divideScalar(row.dot(corner))
  const near = reversedDepth ? 1 : coordinateSystem === WebGLCoordinateSystem ? -1 : 0
  for (let at = 0; at < 4; at++)
    elements[4 * at + 2] = near * elements[4 * at + 3] + (far - near) * row.getComponent(at)
}

/** A mirror on `WebGPURenderer`. Three's reflector node fails with reversed depth and with orthographic cameras. */
export class NodeMirror implements Mirror {
  readonly target = new RenderTarget(1, 1, { type: HalfFloatType })
  readonly textureMatrix = new Matrix4()
  readonly rowDirection = -1
  private readonly plane = new Plane()
  private readonly size = new Vector2()
  private readonly saved = {} as ReturnType<typeof RendererUtils.saveRendererState>
  private source: Camera | undefined
  private mirrored!: Camera

  constructor(private readonly renderer: WebGPURenderer) {}

  draw(scene: Scene, camera: Camera, planeToWorld: Matrix4): void {
    const { renderer, target, plane, size, saved } = this
    const mirrored = this.mirror(camera, planeToWorld)
    matrix.multiplyMatrices(mirrored.matrixWorldInverse, planeToWorld)
    this.textureMatrix.multiplyMatrices(CLIP_TO_TARGET, mirrored.projectionMatrix).multiply(matrix)
    plane.setComponents(0, 0, 1, 0).applyMatrix4(matrix)
    // The viewer is behind the mirror.
    if (plane.constant > 0) return
    clipAt(mirrored, plane)
    mirrored.projectionMatrixInverse.copy(mirrored.projectionMatrix).invert()

    renderer.getDrawingBufferSize(size).multiplyScalar(MIRROR_RESOLUTION).ceil()
    target.setSize(size.x, size.y)
    RendererUtils.resetRendererState(renderer, saved)
    renderer.setClearColor(saved.clearColor, saved.clearAlpha)
    renderer.setRenderTarget(target)
    renderer.render(scene, mirrored)
    RendererUtils.restoreRendererState(renderer, saved)
  }

  dispose(): void {
    this.target.dispose()
  }

  /** Returns the camera's image in the mirror. It is flipped from left to right too, so that front faces stay in front. */
  private mirror(camera: Camera, planeToWorld: Matrix4): Camera {
    if (camera !== this.source) {
      this.source = camera
      // Three would reset the projection of a camera that it has not yet reversed.
      this.mirrored = Object.assign(camera.clone().clear(), { _reversedDepth: camera.reversedDepth })
    }
    const { mirrored } = this
    matrix.copy(planeToWorld).invert().premultiply(FLIP_Z).premultiply(planeToWorld)
    matrix.multiply(camera.matrixWorld).multiply(FLIP_X).decompose(mirrored.position, mirrored.quaternion, mirrored.scale)
    mirrored.updateMatrixWorld()
    mirrored.projectionMatrix.multiplyMatrices(FLIP_X, camera.projectionMatrix).multiply(FLIP_X)
    mirrored.layers.mask = camera.layers.mask
    ;(mirrored as PerspectiveCamera).far = (camera as PerspectiveCamera).far
    return mirrored
  }
}
