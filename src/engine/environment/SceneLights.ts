import { Color, Vector3, type AmbientLight, type DirectionalLight, type HemisphereLight, type Object3D } from 'three'
import { resolveObject } from '../scene/ObjectOrRef'
import type { Environment } from './Environment'

/** Finds the sun and sums the other lights of the scene. Baked lighting and cloud shadows need both. */
export class SceneLights {
  /** The direction to the sun in the ground's space, or zero if there is no sun. */
  readonly toSun = new Vector3()
  sun: Object3D | undefined
  private brightest = 0
  private readonly direction = new Vector3()
  private readonly point = new Vector3()
  private readonly color = new Color()

  constructor(private readonly environment: Environment) {}

  /** Writes the environment's sun and sky uniforms. */
  update(scene: Object3D): void {
    const { sunDirection, sunColor, skyColor } = this.environment.uniforms
    this.brightest = 0
    this.sun = undefined
    skyColor.value.setScalar(0)
    sunColor.value.setScalar(0)
    scene.traverseVisible(this.findSun)
    this.sun = resolveObject(this.environment.sun) ?? this.sun
    scene.traverseVisible(this.addLight)
    if (this.sun) sunDirection.value.copy(this.directionOf(this.sun))
    else sunDirection.value.setScalar(0)
    this.toSun.copy(sunDirection.value).transformDirection(this.environment.viewer.worldToGround)
  }

  private directionOf(light: Object3D): Vector3 {
    light.getWorldPosition(this.direction)
    if ('target' in light) this.direction.sub((light as DirectionalLight).target.getWorldPosition(this.point))
    return this.direction.normalize()
  }

  private readonly findSun = (object: Object3D) => {
    if (!('isDirectionalLight' in object || 'isSunLight' in object)) return
    const { color, intensity } = object as Object3D as DirectionalLight
    const brightness = (color.r + color.g + color.b) * intensity
    if (brightness <= this.brightest) return
    this.brightest = brightness
    this.sun = object
  }

  private readonly addLight = (object: Object3D) => {
    if (!('isLight' in object)) return
    const { sunColor, skyColor } = this.environment.uniforms
    const light = object as Object3D as AmbientLight | HemisphereLight
    const { color } = this
    // V8 would allocate the intensity if it were passed to `multiplyScalar`.
    color.r = light.color.r * light.intensity
    color.g = light.color.g * light.intensity
    color.b = light.color.b * light.intensity
    if (object === this.sun) sunColor.value.copy(color)
    else if ('isAmbientLight' in light || 'isHemisphereLight' in light) skyColor.value.add(color)
    else if ('isDirectionalLight' in object || 'isSunLight' in object)
      skyColor.value.add(color.multiplyScalar(Math.max(0, this.directionOf(object).y + 0.4) / 1.4))
  }
}
