import {
  Matrix4,
  Plane,
  Vector2,
  Vector4,
  WebGLCoordinateSystem,
  type Camera,
  type PerspectiveCamera,
  type RenderTarget,
  type Scene,
} from 'three'

/** Ripples blur a reflection, so it is drawn at this share of the canvas's width and height. */
const RESOLUTION = 0.75
const FLIP_X = new Matrix4().makeScale(-1, 1, 1)
const FLIP_Z = new Matrix4().makeScale(1, 1, -1)

const matrix = /* @__PURE__ */ new Matrix4()
const corner = /* @__PURE__ */ new Vector4()
const row = /* @__PURE__ */ new Vector4()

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

interface Sized {
  getDrawingBufferSize(size: Vector2): Vector2
}

/** Draws the scene as a flat mirror shows it. Three's own reflectors fail with a reversed depth buffer. */
export abstract class Mirror<Renderer extends Sized = Sized> {
  abstract readonly target: RenderTarget
  /** 1 if the target's rows are counted from the bottom, and −1 if from the top. */
  abstract readonly rowDirection: number
  /** Turns a point of the mirror's plane, as (x, y, 0, 1), into a place in the target. */
  readonly textureMatrix = new Matrix4()
  private readonly plane = new Plane()
  private readonly size = new Vector2()
  private source: Camera | undefined
  private mirrored!: Camera

  constructor(protected readonly renderer: Renderer) {}

  /** The mirror faces along +Z of its plane. */
  draw(scene: Scene, camera: Camera, planeToWorld: Matrix4): void {
    const { textureMatrix, plane, size } = this
    const mirrored = this.mirror(camera, planeToWorld)
    matrix.multiplyMatrices(mirrored.matrixWorldInverse, planeToWorld)
    textureMatrix.makeScale(0.5, 0.5 * this.rowDirection, 1).setPosition(0.5, 0.5, 0)
    textureMatrix.multiply(mirrored.projectionMatrix).multiply(matrix)
    plane.setComponents(0, 0, 1, 0).applyMatrix4(matrix)
    // The viewer is behind the mirror.
    if (plane.constant > 0) return
    clipAt(mirrored, plane)
    mirrored.projectionMatrixInverse.copy(mirrored.projectionMatrix).invert()
    this.renderer.getDrawingBufferSize(size).multiplyScalar(RESOLUTION).ceil()
    this.target.setSize(size.x, size.y)
    this.render(scene, mirrored)
  }

  dispose(): void {
    this.target.dispose()
  }

  /** Draws into the target, in the middle of another render. */
  protected abstract render(scene: Scene, camera: Camera): void

  /** Returns the camera's image in the mirror. It is flipped from left to right too, so that front faces stay in front. */
  private mirror(camera: Camera, planeToWorld: Matrix4): Camera {
    if (camera !== this.source) {
      this.source = camera
      this.mirrored = camera.clone().clear()
    }
    const { mirrored } = this
    matrix.copy(planeToWorld).invert().premultiply(FLIP_Z).premultiply(planeToWorld)
    matrix
      .multiply(camera.matrixWorld)
      .multiply(FLIP_X)
      .decompose(mirrored.position, mirrored.quaternion, mirrored.scale)
    mirrored.updateMatrixWorld()
    mirrored.projectionMatrix.multiplyMatrices(FLIP_X, camera.projectionMatrix).multiply(FLIP_X)
    // Three would reset the projection of a camera that it has not yet reversed.
    ;(mirrored as Camera & { _reversedDepth: boolean })._reversedDepth = camera.reversedDepth
    mirrored.layers.mask = camera.layers.mask
    ;(mirrored as PerspectiveCamera).far = (camera as PerspectiveCamera).far
    return mirrored
  }
}
