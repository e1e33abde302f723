import { DataTexture, FloatType, LinearFilter, Matrix4, RGFormat, Vector3 } from 'three'
import { Heightfield } from '../../core/ground/Heightfield'
import { clamp } from '../../core/scalar'
import { Site } from '../../core/Site'
import type { FeatureInput, FeatureRenderer } from '../../engine/Feature'
import type { RenderContext } from '../../engine/RenderContext'
import type { DaylightRig } from './DaylightRig'
import { GRID, HeightGrid } from './HeightGrid'
import { writeShadowHeights } from './shadowHeights'
import type { SkyState } from './SkyState'
import type { SunShadow } from './SunShadow'

/** The most metres across that the terrain's own shadows cover. Further land lies deep in the haze. */
const MAX_SPAN = 12_000
/** Reading heights may take this share of each frame's time, kept between these two numbers of milliseconds. */
const TIME_SHARE = 0.15
const MIN_SLICE = 2.5
const MAX_SLICE = 50
/** Radians that the sun may move before the shadows are found again. It is far less than their edges' blur. */
const SAME_SUN = 5e-4
const WHOLE_GROUND = { minX: -1e9, minZ: -1e9, maxX: 1e9, maxZ: 1e9 }

/** Tells a `<Daylight>` about one terrain: its wind, its heights and the shadows of its hills and mountains. */
export class TerrainShade implements FeatureRenderer<{ rig: DaylightRig }> {
  private rig: DaylightRig | undefined
  private ground: Heightfield | undefined
  private readonly signatures = { shape: '', sculpted: '' }
  private lastRead = Infinity
  private grid = new HeightGrid()
  private readonly shadows = new Float32Array(2 * GRID * GRID)
  private readonly texture = new DataTexture(this.shadows, GRID, GRID, RGFormat, FloatType)
  private readonly drawn = { revision: 0, toLight: new Vector3() }
  private readonly point = new Vector3()
  private readonly matrix = new Matrix4()
  private readonly site = new Site()
  private locatedOn: Heightfield | undefined

  constructor(private readonly context: RenderContext) {
    // Every device can filter 16-bit floats, and WebGL converts them as they are uploaded.
    this.texture.internalFormat = 'RG16F'
    this.texture.minFilter = this.texture.magFilter = LinearFilter
  }

  get isBusy(): boolean {
    return this.ground !== undefined && this.grid.isOutdated
  }

  /** This terrain's wind moves the sky's clouds. */
  get showsWind(): boolean {
    return this.rig !== undefined
  }

  /** Metres from the lowest to the highest land around the viewer. */
  get relief(): number {
    return this.ground ? this.grid.highest - this.grid.lowest : 0
  }

  get savesMemory(): boolean {
    return this.context.environment.viewer.view.savesMemory
  }

  set({ world: { ground }, uses }: FeatureInput<{ rig: DaylightRig }>): void {
    const rig = uses.find(({ props }) => props.rig.scene === this.context.scene)?.props.rig
    if (rig !== this.rig) {
      this.rig?.removeTerrain(this)
      rig?.terrains.push(this)
      this.rig = rig
    }
    const hadGround = this.ground !== undefined
    this.ground = rig && ground instanceof Heightfield ? ground : undefined
    if (!this.ground) return
    if (!hadGround) {
      this.grid = new HeightGrid()
      this.drawn.revision = 0
    }
    const shape = ground.signature(WHOLE_GROUND, false)
    const sculpted = ground.signature(WHOLE_GROUND)
    if (hadGround && sculpted === this.signatures.sculpted) return
    this.grid.setGround(this.ground)
    // An inline height function has a new signature in each render, so that alone must not make `settled()` wait.
    if (shape === this.signatures.shape) this.grid.isOutdated = true
    Object.assign(this.signatures, { shape, sculpted })
    this.update()
  }

  update(): void {
    const { grid } = this
    if (!this.ground) return
    const { view } = this.context.environment.viewer
    grid.follow(view, Math.min(2 * view.viewDistance, MAX_SPAN))
    if (!grid.isReading) return void (this.lastRead = Infinity)
    const start = performance.now()
    const end = start + clamp(TIME_SHARE * (start - this.lastRead), MIN_SLICE, MAX_SLICE)
    this.lastRead = start
    // Reading stops when a grid is complete, because `follow` must place the grid again before the next ground is read.
    const { revision } = grid
    do grid.readRow()
    while (grid.revision === revision && performance.now() < end)
    this.context.requestFrame()
  }

  /** Gives the shadow the world height of the ground under the viewer, if there is any. */
  writeGroundHeight(shadow: SunShadow): void {
    const { site, ground } = this
    const { view } = this.context.environment.viewer
    // Reading the ground allocates, so a viewer who stands still keeps the last height.
    if (site.x !== view.x || site.z !== view.z || ground !== this.locatedOn) {
      site.x = view.x
      site.z = view.z
      this.locatedOn = ground
      if (!ground?.locate(site)) site.y = NaN
    }
    shadow.groundHeight = this.point.copy(site).applyMatrix4(this.context.root.matrixWorld).y
  }

  /** Gives the sky this terrain's wind and extent. */
  writeWindAndExtent(state: SkyState): void {
    const { point, grid } = this
    const { wind, viewer } = this.context.environment
    const { matrixWorld } = this.context.root
    const { elements } = matrixWorld
    state.travel.x = elements[0] * wind.travel.x + elements[8] * wind.travel.y
    state.travel.y = elements[2] * wind.travel.x + elements[10] * wind.travel.y
    state.viewDistance = viewer.view.viewDistance * matrixWorld.getMaxScaleOnAxis()
    state.floor = point.set(viewer.view.x, this.ground ? grid.lowest : 0, viewer.view.z).applyMatrix4(matrixWorld).y
  }

  /** Gives the sky this terrain's shadows, for the light that it has now. */
  writeShadowMap(state: SkyState): void {
    const { grid, drawn, point } = this
    const { worldToGround } = this.context.environment.viewer
    if (!this.ground || grid.highest === grid.lowest) return
    point.copy(state.toLight).transformDirection(worldToGround)
    const hasSunMoved = !point.equals(drawn.toLight) && point.distanceTo(drawn.toLight) > SAME_SUN
    if (drawn.revision !== grid.revision || hasSunMoved) {
      drawn.revision = grid.revision
      writeShadowHeights(grid, drawn.toLight.copy(point), this.shadows)
      this.texture.needsUpdate = true
    }
    const { x, z, cellX, cellZ } = grid.place
    state.shadeMap = this.texture
    state.shadeFade = grid.holdsWholeGround ? 1e-4 : 0.08
    state.worldToShade
      .makeScale(1 / (GRID * cellX), 1, 1 / (GRID * cellZ))
      .multiply(this.matrix.makeTranslation(cellX / 2 - x, -grid.lowest, cellZ / 2 - z))
      .multiply(worldToGround)
  }

  dispose(): void {
    this.rig?.removeTerrain(this)
    this.texture.dispose()
  }
}
