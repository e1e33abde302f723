import type { Camera, Object3D, Scene } from 'three'
import type { Ground } from '../core/ground/Ground'
import type { PlantTree } from '../streaming/PlantTree'
import type { TileStore } from '../streaming/store'
import { Streamer } from '../streaming/Streamer'
import type { TileTree } from '../streaming/TileTree'
import { AssetCache } from './assets/AssetCache'
import type { Backend, BackendEvents } from './Backend'
import { DrawStats } from './DrawStats'
import { Environment } from './environment/Environment'
import { NOISE_BYTES } from './environment/noiseTexture'
import { isPaintingTextures } from './environment/tilingTexture'
import type { WindState } from './environment/WindState'
import { STAGES, type Feature, type FeatureInput, type FeatureRenderer, type FeatureUse } from './Feature'
import type { TerrainOptions } from './input/TerrainInput'
import { Resampling } from './landscape/Resampling'
import type { ErrorOwner, RenderContext } from './RenderContext'
import { CameraViews } from './view/CameraViews'
import { isShadowPass } from './view/onBeforePass'
import { Viewer } from './view/Viewer'

export interface RendererHost {
  root: Object3D
  store: TileStore
  wind: WindState
  getState(): { scene: Scene; camera: Camera; size: { height: number } }
  createBackend(environment: Environment, events: BackendEvents): Backend
  requestFrame(): void
  /** Called when every tile has been rebuilt, but the inline function props have changed again since. */
  onResampled(): void
  onError(error: unknown, owner?: ErrorOwner): void
}

type SharedInput = Omit<FeatureInput, 'uses'>
type Uses = ReadonlyMap<Feature, readonly FeatureUse<unknown>[]>

/** Owns a terrain's GPU objects and workers. It runs the features' renderers, and is their `RenderContext`. */
export class TerrainRenderer implements RenderContext {
  readonly viewer = new Viewer()
  readonly environment: Environment
  readonly backend: Backend
  readonly assets = new AssetCache(() => this.onAssetSettled())
  readonly views: CameraViews
  readonly root: Object3D
  readonly streamer: Streamer
  private readonly resampling: Resampling
  private readonly renderers = new Map<Feature, FeatureRenderer>()
  /** The same renderers in the order of their stages, as an array, since iterating over a map allocates. */
  private ordered: FeatureRenderer[] = []
  private input: { shared: SharedInput; uses: Uses } | undefined
  private isRefreshDue = false

  constructor(private readonly host: RendererHost) {
    this.root = host.root
    this.environment = new Environment(host.wind, this.viewer)
    this.backend = host.createBackend(this.environment, {
      onChange: host.requestFrame,
      onRestored: () => this.restore(),
    })
    this.views = new CameraViews(this.root, this.viewer, this.backend)
    this.streamer = new Streamer(host.store, this.viewer.view, { onChange: host.requestFrame, onError: host.onError })
    this.resampling = new Resampling(this.streamer, () => this.loading === 0 && host.onResampled())
  }

  get scene(): Scene {
    return this.host.getState().scene
  }

  get trees(): readonly TileTree[] {
    return this.streamer.trees
  }

  /** How many assets, shaders and features are not ready. */
  get loading(): number {
    let count = this.assets.loading + Number(this.backend.isCompiling) + Number(isPaintingTextures())
    for (const renderer of this.ordered) if (renderer.isBusy) count++
    return count
  }

  /**
   * The number of things that `onProgress` waits for. Resampled tiles are left out, because a listener that sets state
   * would make a new inline function each time, and never reach 1.
   */
  get missing(): number {
    return this.resampling.missing + this.loading
  }

  get isSettled(): boolean {
    return this.streamer.isSettled && !this.resampling.isBehind && this.loading === 0
  }

  get showsWind(): boolean {
    for (const renderer of this.ordered) if (renderer.showsWind) return true
    return false
  }

  set(shared: SharedInput, uses: Uses): void {
    this.input = { shared, uses: new Map(uses) }
    this.streamer.builders.setWorkerCount(shared.options.workers)
    this.followCamera(shared.world.ground, shared.options)
    this.setFeatures()
  }

  followCamera(ground: Ground, options: TerrainOptions): void {
    const { camera, size } = this.host.getState()
    this.viewer.update(camera, this.backend.canvasHeight(size.height), this.root, ground, options)
  }

  /** Does one frame's streaming, and updates the features. */
  update(): void {
    const { streamer, resampling } = this
    const { scene, camera } = this.host.getState()
    this.backend.update(scene, camera)
    this.views.dropIdle()
    streamer.update()
    for (const renderer of this.ordered) renderer.update?.()
    if (!this.isRefreshDue && (!resampling.isBehind || resampling.isInPass)) return
    this.setFeatures()
    streamer.update()
  }

  prepare(camera: Camera, isDrawing: boolean): void {
    const state = this.host.getState()
    if (isShadowPass(state.scene)) return
    const views = this.views.activate(camera, state.camera, state.scene)
    if (isDrawing) this.backend.beforePass(this.root, camera, camera === state.camera)
    this.environment.followViewer()
    this.environment.setView(views[0])
    for (const renderer of this.ordered) renderer.prepare?.(views)
    this.backend.submitCulling?.()
    // Three updated the scene's matrices before it called this, and the draw lists have moved their meshes since.
    for (const child of this.root.children) child.updateMatrixWorld(true)
  }

  /** Returns the statistics for the camera of the last `prepare`. */
  stats(): DrawStats {
    const stats = new DrawStats()
    stats.totals.bytes = NOISE_BYTES
    for (const renderer of this.ordered) renderer.addStats?.(stats)
    return stats
  }

  rendererOf(feature: Feature): FeatureRenderer | undefined {
    return this.renderers.get(feature)
  }

  requestFrame(): void {
    this.host.requestFrame()
  }

  refresh(): void {
    this.isRefreshDue = true
  }

  reportError(error: unknown, owner: ErrorOwner): void {
    this.host.onError(error, owner)
  }

  /**
   * Disposes of every feature's renderer. This also happens while a `surface` or the first elevation tile is awaited.
   */
  clear(): void {
    for (const renderer of this.ordered) renderer.dispose()
    this.renderers.clear()
    this.ordered = []
    this.input = undefined
    this.resampling.clear()
    this.collectTrees()
  }

  dispose(): void {
    this.clear()
    for (const part of [this.streamer, this.views, this.backend, this.environment]) part.dispose()
  }

  private restore(): void {
    for (const renderer of this.ordered) renderer.restore?.()
    this.requestFrame()
  }

  private setFeatures(): void {
    this.isRefreshDue = false
    if (!this.input) return
    const { shared, uses } = this.input
    const { scene, camera } = this.host.getState()
    this.backend.update(scene, camera)
    this.environment.palette.clearMaps()
    const features = STAGES.flatMap((stage) => [...uses.keys()].filter((feature) => feature.stage === stage))
    for (const feature of features)
      if (feature.createRenderer && !this.renderers.has(feature))
        this.renderers.set(feature, feature.createRenderer(this))
    this.ordered = features.flatMap((feature) => this.renderers.get(feature) ?? [])

    let world = this.resampling.choose(shared.world)
    for (const feature of features) {
      const own = uses.get(feature)!
      try {
        world = this.renderers.get(feature)?.set({ ...shared, world, uses: own }) ?? world
      } catch (error) {
        this.host.onError(error, own.at(-1))
      }
    }
    for (const renderer of this.ordered) renderer.afterSet?.()
    this.collectTrees()
  }

  private collectTrees(): void {
    const trees = this.ordered.flatMap((renderer) => renderer.trees ?? [])
    this.streamer.trees = trees
    this.viewer.budget.setTrees(
      trees.filter((tree): tree is PlantTree => 'thinning' in tree),
      this.viewer.view.savesMemory,
    )
    this.streamer.invalidate()
  }

  private onAssetSettled(): void {
    try {
      this.setFeatures()
      this.requestFrame()
    } catch (error) {
      this.host.onError(error)
    }
  }
}
