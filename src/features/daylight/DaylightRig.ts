import { DirectionalLight, FogExp2, HemisphereLight, LOD, Vector2, type Camera, type Object3D, type Scene } from 'three'
import { sharedSkyOf, type SharedSky } from '../../engine/environment/sharedSky'
import { DEFAULT_WIND, MAX_DELTA } from '../../engine/environment/WindState'
import { isShadowPass } from '../../engine/view/onBeforePass'
import { DEFAULT_DAYLIGHT } from './daylightSettings'
import { SkyState } from './SkyState'
import { SunShadow } from './SunShadow'

/** The part of a daylight that depends on the renderer. */
export interface DaylightBackend {
  readonly sky: Object3D
  /** Switches the renderer's shadow maps on, or gives it back the setting that it had. */
  setShadows(isOn: boolean): void
  /** Called when the settings or the sky's state may have changed. */
  update?(): void
  dispose(): void
}

/** What a daylight needs to know of a terrain under it. */
export interface ShadedTerrain {
  /** Of several terrains, the one with the most relief shades the scene. */
  readonly relief: number
  readonly savesMemory: boolean
  writeGroundHeight(shadow: SunShadow): void
  writeWindAndExtent(state: SkyState): void
  writeShadowMap(state: SkyState): void
}

/** The wind's velocity in metres per second, for a scene with no terrain. */
const BREEZE = new Vector2(...DEFAULT_WIND.direction).setLength(DEFAULT_WIND.speed)

/** Stands for the far plane of a camera that has none to hide. */
const NO_EDGE = 1e9

const savesMemory = (terrain: ShadedTerrain) => terrain.savesMemory

/**
 * The lights, the fog and the sky of one scene. It is a `LOD` to get that class's `update`, which three calls with each
 * camera before it draws, and so after every `useFrame` that may have moved the camera or the sun.
 */
export class DaylightRig extends LOD {
  readonly settings = { ...DEFAULT_DAYLIGHT }
  readonly state = new SkyState()
  readonly sun = new DirectionalLight()
  readonly skyLight = new HemisphereLight()
  /** The fallback for shaders that do not get the haze's chunks. */
  readonly fog = new FogExp2(0)
  readonly terrains: ShadedTerrain[] = []
  private readonly shadow = new SunShadow(this.sun)
  private readonly shared: SharedSky
  private backend: DaylightBackend | undefined

  constructor(readonly scene: Scene) {
    super()
    this.name = 'Sward daylight'
    this.shared = sharedSkyOf(scene)
    this.add(this.sun, this.sun.target, this.skyLight)
    this.traverse((object) => object.layers.enableAll())
  }

  /** Lights the scene, and returns the function that leaves it as it was. */
  mount(createBackend: (rig: DaylightRig) => DaylightBackend): () => void {
    const { scene, shared } = this
    if (shared.hasDaylight) throw new Error('Sward: this scene has 2 <Daylight> components. Keep one.')
    const backend = (this.backend = createBackend(this))
    shared.hasDaylight = true
    // It goes straight into the scene, so that a group around the component cannot turn or scale the sky.
    scene.add(this.add(backend.sky))
    this.advance(0)
    return () => {
      shared.hasDaylight = false
      if (scene.fog === this.fog) scene.fog = null
      // Fiber may put this fog back when a fog that was attached after it unmounts.
      this.fog.density = 0
      this.removeFromParent().remove(backend.sky)
      this.backend = undefined
      backend.dispose()
      this.sun.dispose()
      this.state.cloudMap.dispose()
    }
  }

  removeTerrain(terrain: ShadedTerrain): void {
    this.terrains.splice(this.terrains.indexOf(terrain), 1)
  }

  /** Runs once a frame, before three draws. */
  advance(delta: number): void {
    if (this.terrains.length === 0) this.state.travel.addScaledVector(BREEZE, Math.min(delta, MAX_DELTA))
    this.applySettings()
  }

  /** Brings the lights up to date at once, since baked lighting reads them before anything is drawn. */
  applySettings(): void {
    const { settings, state, sun, skyLight, fog, backend } = this
    if (!backend) return
    const { cascades, clouds, season } = this.shared
    state.colors.snow = season?.snow ?? 0
    state.update(settings, clouds)
    const { direct, ambient, bounce, horizon } = state.colors
    sun.intensity = Math.max(direct.r, direct.g, direct.b, 1e-4)
    sun.color.copy(direct).multiplyScalar(1 / sun.intensity)
    sun.position.copy(sun.target.position).add(state.toLight)
    sun.castShadow = settings.shadows
    skyLight.color.copy(ambient)
    skyLight.groundColor.copy(bounce)
    // The sky is brightest on the side of the sun, which gives shape to whatever stands in the shade.
    skyLight.position.set(0.45 * state.toSun.x, 1, 0.45 * state.toSun.z)
    fog.color.copy(horizon)
    fog.density = 2 * state.density
    this.scene.fog ??= fog
    backend.sky.visible = settings.sky
    this.shadow.setMapSize(this.terrains.length > 0 && this.terrains.every(savesMemory))
    backend.setShadows(settings.shadows)
    backend.update?.()

    sun.visible = !cascades?.lights
    cascades?.lightDirection?.copy(state.toLight).negate()
    for (let at = 0; cascades?.lights && at < cascades.lights.length; at++) {
      cascades.lights[at].color.copy(sun.color)
      cascades.lights[at].intensity = sun.intensity
    }
  }

  /** Returns the metres at which the haze closes for a camera, or 0 if the scene has a fog of its own. */
  hazeDistance(camera: Camera): number {
    if (this.scene.fog !== this.fog) return 0
    const hasEdge = 'isPerspectiveCamera' in camera && 'far' in camera
    return hasEdge ? Math.min(camera.far as number, this.state.viewDistance, NO_EDGE) : NO_EDGE
  }

  override update(camera: Camera): void {
    if (isShadowPass(this.scene)) return
    const { state, shadow, terrains } = this
    let terrain: ShadedTerrain | undefined
    for (let at = 0; at < terrains.length; at++)
      if (!terrain || terrains[at].relief > terrain.relief) terrain = terrains[at]
    state.shadeMap = null
    state.viewDistance = Infinity
    state.floor = 0
    terrain?.writeWindAndExtent(state)
    terrain?.writeShadowMap(state)
    state.update(this.settings, this.shared.clouds)
    shadow.distance = this.settings.shadowDistance
    shadow.groundHeight = NaN
    terrain?.writeGroundHeight(shadow)
    shadow.follow(camera, state.toLight)
    this.updateMatrixWorld(true)
    this.backend?.update?.()
  }
}
