import { Matrix4, Object3D, Quaternion, Vector3, type Camera, type DirectionalLight } from 'three'
import { clamp } from '../../core/scalar'

const SHADOW_MAP_SIZE = 2048
/** The map's centre lies ahead of the camera by this share of its radius. */
const AHEAD = 0.6
/** Metres beyond the map's radius, toward the sun, from which objects still cast into it. */
const CASTER_REACH = 250
/** The map grows in steps of this factor as the camera climbs, so that its texels hold still between the steps. */
const GROWTH = 1.25
const MAX_GROWTH = 5
const ORIGIN = new Vector3()

/** Keeps a directional light's shadow map around the land ahead of a camera. */
export class SunShadow {
  /** Metres ahead of the camera that the map reaches. */
  distance = 0
  /** The world height of the ground under the camera, or NaN if there is none. */
  groundHeight = NaN
  /** The metres across one texel that the biases were set for. */
  private texel = NaN
  private readonly forward = new Vector3()
  private readonly centre = new Vector3()
  private readonly axes = new Matrix4()
  private readonly turn = new Quaternion()

  constructor(private readonly light: DirectionalLight) {
    light.shadow.radius = 1.5
    // Shadows keep a little sunlight, which stands for light that bounces into them or shines through leaves.
    light.shadow.intensity = 0.88
  }

  /** Call it outside three's render, before the back end makes the map. */
  setMapSize(savesMemory: boolean): void {
    this.light.shadow.mapSize.setScalar(savesMemory ? SHADOW_MAP_SIZE / 2 : SHADOW_MAP_SIZE)
  }

  follow(camera: Camera, toLight: Vector3): void {
    const { light, forward, centre, turn } = this
    centre.setFromMatrixPosition(camera.matrixWorld)
    forward.set(0, 0, -1).transformDirection(camera.matrixWorld)
    let radius = this.distance / (1 + AHEAD)
    const altitude = centre.y - this.groundHeight
    if ('isOrthographicCamera' in camera) {
      // An orthographic camera may stand at any distance, so the map is centred on the ground that it looks at.
      if (forward.y < -0.05)
        centre.addScaledVector(forward, (Number.isNaN(altitude) ? centre.y : altitude) / -forward.y)
    } else if (altitude > 0) {
      radius *= GROWTH ** Math.ceil(Math.log(clamp((2 * altitude) / radius, 1, MAX_GROWTH)) / Math.log(GROWTH))
      centre.addScaledVector(forward, AHEAD * radius)
      centre.y = this.groundHeight + Math.max(0, Math.min(altitude, centre.y - this.groundHeight, 0.3 * radius))
    } else centre.addScaledVector(forward, AHEAD * radius)

    // Moving by whole texels keeps the shadows' edges from crawling.
    const texel = (2 * radius) / light.shadow.mapSize.x
    turn.setFromRotationMatrix(this.axes.lookAt(toLight, ORIGIN, Object3D.DEFAULT_UP))
    centre.applyQuaternion(turn.invert()).divideScalar(texel).round().multiplyScalar(texel)
    light.target.position.copy(centre.applyQuaternion(turn.invert()))
    light.position.copy(centre).addScaledVector(toLight, radius + CASTER_REACH)

    const { shadow } = light
    if (texel === this.texel && shadow.camera.right === radius) return
    this.texel = texel
    shadow.camera.left = shadow.camera.bottom = -radius
    shadow.camera.right = shadow.camera.top = radius
    shadow.camera.near = 0
    shadow.camera.far = 3 * radius + CASTER_REACH
    shadow.camera.updateProjectionMatrix()
    shadow.normalBias = 1.5 * texel
    shadow.bias = -(0.01 + 0.5 * texel) / shadow.camera.far
  }
}
