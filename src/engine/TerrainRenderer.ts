import type { Camera, Raycaster, Scene, WebGLRenderer } from 'three'
import { withDefaults } from '../core/description/defaults'
import type { NamedLayer } from '../core/description/names'
import type { World } from '../core/World'
import type { TileStore } from '../streaming/store'
import { Streamer } from '../streaming/Streamer'
import { RenderContext } from './RenderContext'
import { followCascades, type Cascades } from '../features/cascadedShadows/glsl/followCascades'
import { FoliagePlantLayer } from '../features/foliage/FoliagePlantLayer'
import { FoliageRenderer } from '../features/foliage/FoliageRenderer'
import { pickPlants, type PlantHit } from '../features/foliage/pick'
import { needsCutOutsLast } from '../backends/webgl/beforePlantDraw'
import { GrassPlantLayer } from '../features/grass/GrassPlantLayer'
import { GrassRenderer } from '../features/grass/GrassRenderer'
import { Grounds, type GroundsOptions } from '../features/ground/Grounds'
import { GroundPalette } from './environment/GroundPalette'
import { AssetCache } from './assets/AssetCache'
import { NOISE_BYTES } from './environment/noiseTexture'
import { ScatterPlot, type PlantLayer, type PlotContext } from './plants/PlantLayer'
import type { DrawCost, DrawStats, Renderer } from './Feature'
import { Resampling } from './landscape/Resampling'
import { CullingFrustum } from './view/CullingFrustum'
import { BakedLight, type BakingOptions } from '../features/bakedLight/BakedLight'
import { Clouds, type CloudShadowsProps } from '../features/clouds/Clouds'
import { treadingByCanvas, type Trails } from '../features/trample/Treading'
import type { Viewer } from './view/Viewer'
import type { WindState } from './environment/WindState'

export interface SceneryOptions extends GroundsOptions, BakingOptions {
  tintSurface: boolean
  clouds?: CloudShadowsProps
  /** `step` is what each shaded pixel adds, of 255. */
  overdraw?: { step: number }
}

export interface SceneryHost extends Pick<PlotContext, 'root' | 'files'> {
  store: TileStore
  viewer: Viewer
  wind: WindState
  onChange(): void
  onRound(): void
  onError(error: unknown): void
}

export const PLOTS = { grass: GrassPlantLayer, foliage: FoliagePlantLayer, scatter: ScatterPlot }

/** All of a terrain that holds GPU objects or workers. It lives from mount to unmount. */
export class TerrainRenderer {
  readonly streamer: Streamer
  readonly resampling: Resampling
  private readonly field: RenderContext
  private readonly context: PlotContext
  private readonly sight = new CullingFrustum()
  private readonly plots = new Map<string, PlantLayer>()
  private readonly grounds: Grounds
  private readonly grass: GrassRenderer
  private readonly foliage: FoliageRenderer
  private readonly renderers: Renderer[]
  private readonly clouds: Clouds
  private readonly baking: BakedLight
  private shown: { world: World; layers: readonly NamedLayer[]; options: SceneryOptions } | undefined
  private scene: Scene | undefined
  private waiting = 0
  private trails: Trails | undefined

  constructor(
    renderer: WebGLRenderer,
    private readonly host: SceneryHost,
  ) {
    const { root, files, onError } = host
    const field = (this.field = new RenderContext(renderer, host.viewer, host.wind, this.noteDraw))
    const lender = new AssetCache({ onLoad: () => this.showLoaded(), onError })
    this.context = { lender, palette: new GroundPalette(lender), root, files }
    this.streamer = new Streamer(host.store, host.viewer.view, host)
    this.resampling = new Resampling(this.streamer, () => this.loading === 0 && host.onRound())
    this.grounds = new Grounds(field, this.context.palette)
    this.grass = new GrassRenderer(field)
    this.foliage = new FoliageRenderer(field)
    this.clouds = new Clouds(field, lender)
    this.baking = new BakedLight(field, this.streamer)
    // The ground first: plants are seated on what it draws.
    this.renderers = [this.grounds, this.grass, this.foliage]
    root.add(...this.renderers.map(({ object }) => object))
  }

  /** Models and textures that are still on their way. */
  get loading(): number {
    return this.context.lender.loading + this.waiting + Number(this.baking.isBehind)
  }

  set(world: World, layers: readonly NamedLayer[], options: SceneryOptions): void {
    this.shown = { world, layers, options }
    this.baking.set(layers, options)
    if (this.scene) this.baking.watch(this.scene, this.host.viewer.worldToGround)
    this.show()
  }

  /** One frame of streaming. */
  update(scene: Scene, cascades: Cascades | undefined): void {
    const { field, streamer, resampling } = this
    this.scene = scene
    followCascades(cascades, field)
    field.define('ENVIRONMENT', scene.environment !== null)
    field.probe.update(field.renderer, scene)
    if (this.baking.watch(scene, this.host.viewer.worldToGround)) this.show()
    this.foliage.update()
    this.tread()
    streamer.update()
    if (resampling.isBehind && !resampling.isInRound) this.show()
    if (!this.grounds.swapIfReady()) return
    this.enlist()
    streamer.update()
  }

  prepare(camera: Camera): void {
    const { root, wind } = this.host
    this.sight.update(camera, root.matrixWorld)
    this.field.update()
    this.field.drawsCutOutsLast = needsCutOutsLast(this.field.renderer, this.scene)
    this.field.isOverridden = Boolean(this.scene?.overrideMaterial)
    this.context.palette.follow(this.field.anchor)
    this.clouds.drift(wind.travel)
    for (const renderer of this.renderers) renderer.prepare(this.sight)
    // Three has already been through the matrices for this frame.
    for (const child of root.children) child.updateMatrixWorld(true)
  }

  /** For the camera of the last `prepare`. */
  stats(): DrawStats {
    const stats = {
      plants: 0,
      plantsStored: 0,
      triangles: 0,
      drawCalls: 0,
      bytes: NOISE_BYTES,
      overBudget: this.host.viewer.budget.isExceeded,
    }
    for (const renderer of this.renderers) renderer.addStats(stats)
    return stats
  }

  costOf(name: string): DrawCost {
    const cost = { plants: 0, triangles: 0 }
    this.grass.addCost(name, cost)
    this.foliage.addCost(name, cost)
    return cost
  }

  pick(name: string, raycaster: Raycaster): PlantHit[] {
    const plot = this.plots.get(name)
    return plot instanceof FoliagePlantLayer ? pickPlants(plot, this.field, this.host.root, raycaster) : []
  }

  /** After a lost context, redraws what only the GPU had. */
  restore(): void {
    this.field.probe.invalidate()
    this.trails?.restore()
  }

  /** Removes everything, as while a surface is awaited. */
  clear(): void {
    this.shown = undefined
    this.resampling.clear()
    for (const plot of this.plots.values()) plot.dispose()
    this.plots.clear()
    this.grounds.dispose()
    this.enlist()
  }

  dispose(): void {
    this.clear()
    this.trails?.dispose()
    for (const { object } of this.renderers) object.removeFromParent()
    for (const part of [this.streamer, ...this.renderers, this.context.palette, this.clouds, this.field]) part.dispose()
  }

  private show(): void {
    if (!this.shown) return
    const { layers, options } = this.shown
    const { field, plots } = this
    const { palette } = this.context
    const world = this.baking.apply(this.resampling.choose(this.shown.world))
    field.uniforms.overdrawStep.value = (options.overdraw?.step ?? 0) / 255
    this.grounds.object.visible = !options.overdraw
    // Grass would cover a density field on the ground.
    this.grass.object.visible = options.inspected === undefined
    this.clouds.set(options.clouds)
    palette.setLayers(layers)
    this.grounds.set(world, options)

    const retired = new Map(plots)
    plots.clear()
    try {
      for (const plant of layers.flatMap((layer) => layer.plants)) {
        const Kind = PLOTS[plant.kind ?? 'foliage']
        const known = retired.get(plant.name)
        const plot: PlantLayer =
          known instanceof Kind && retired.delete(plant.name) ? known : new Kind(world, plant.name, this.context)
        plots.set(plant.name, plot)
        plot.tree.world = world
        plot.tree.setReach(withDefaults(plant).fadeDistance)
        plot.set(plant, options.tintSurface)
      }
    } finally {
      // Last, so that a plant which is only renamed keeps its model.
      for (const plot of retired.values()) plot.dispose()
    }
    field.define('MAP_COUNT', palette.maps.value.length)
    this.enlist()
  }

  private readonly noteDraw = (camera: Camera) => {
    if (this.sight.noteDraw(camera)) this.host.onChange()
  }

  private tread(): void {
    const { root, wind, onChange } = this.host
    this.trails ??= treadingByCanvas.get(this.field.renderer)?.createTrails(this.field)
    if (this.shown && this.trails?.update(wind.seconds, this.shown.world.ground, root)) onChange()
  }

  private showLoaded(): void {
    try {
      this.show()
      this.host.onChange()
    } catch (error) {
      this.host.onError(error)
    }
  }

  private enlist(): void {
    const plots = [...this.plots.values()]
    this.waiting = plots.filter((plot) => plot.isWaiting).length
    this.grass.setMembers(plots.flatMap((plot) => (plot instanceof GrassPlantLayer ? plot.members : [])))
    this.foliage.setPlots(plots.filter((plot) => plot instanceof FoliagePlantLayer))
    this.streamer.trees = [...this.grounds.trees, ...plots.map(({ tree }) => tree)]
    this.host.viewer.budget.setTrees(plots.map(({ tree }) => tree))
    this.streamer.invalidate()
  }
}
