import type { Object3D } from 'three'
import { createStore } from 'zustand/vanilla'
import { nameLayers, type NamedLayer } from '../core/description/names'
import { clamp } from '../core/scalar'
import { createTileStore } from '../streaming/store'
import { CanvasWatch } from './CanvasWatch'
import type { Cascades } from '../features/cascadedShadows/glsl/followCascades'
import type { CanvasHost, TerrainOptions, TerrainSource } from './engineTypes'
import { LiveLandscape } from './landscape/LiveLandscape'
import { Progress } from './Progress'
import { TerrainRenderer } from './TerrainRenderer'
import { Settling } from './Settling'
import { resolveObject, SurfaceTracker } from '../features/surface/SurfaceTracker'
import { TerrainRoot } from './TerrainRoot'
import { Viewer } from './view/Viewer'
import { WindState, type WindProps } from './environment/WindState'

/** Seconds. A frame's delta includes the time that the canvas was idle, unless the app gives the times itself. */
const LONGEST_STEP = 0.25

/** One terrain, without React. Making one creates nothing that needs disposing of; `start` does. */
export class TerrainEngine {
  readonly store = createTileStore()
  /** What is being shown, for components that follow it. */
  readonly shown = createStore<{ layers: readonly NamedLayer[]; wind: WindProps }>(() => ({ layers: [], wind: {} }))
  readonly root = new TerrainRoot({
    place: (matrix) => this.root.parent && this.surface.follow(this.root.parent, matrix),
    beforeCulling: (camera) => this.prepare(camera),
  })
  readonly settling = new Settling({ step: () => this.step(0), isSettled: () => this.isSettled() })
  scenery: TerrainRenderer | undefined
  failure: { error: unknown } | undefined
  /** Returns true if it has taken back what caused the error, so that the terrain can go on. */
  rescue: ((error: unknown) => boolean) | undefined
  private readonly events = {
    onChange: () => this.markStale(),
    onError: (error: unknown) => this.fail(error),
    onSetback: (error: Error) => this.host?.onSetback(error),
  }
  readonly live = new LiveLandscape(this.events)
  private readonly surface = new SurfaceTracker(this.events)
  private readonly viewer = new Viewer()
  private readonly progress = new Progress()
  private readonly wind = new WindState()
  private readonly files = new Map<string, Object3D>()
  private host: CanvasHost | undefined
  private canvas: CanvasWatch | undefined
  private cascades: Cascades | undefined
  private options!: TerrainOptions
  private isStale = true
  private isSceneryStale = true
  private isRefreshDue = false
  private hasStopped = false

  constructor(private readonly source: TerrainSource) {}

  start(host: CanvasHost): void {
    this.host = host
    this.hasStopped = false
    const { gl } = host.getState()
    if (!('isWebGLRenderer' in gl))
      return this.fail(
        new Error(
          "Sward: only three's WebGLRenderer is supported, not WebGPURenderer on either of its back ends. Remove the Canvas's gl prop, or have it make a WebGLRenderer.",
        ),
      )
    const { root, store, viewer, wind, files } = this
    this.scenery = new TerrainRenderer(gl, {
      root,
      store,
      viewer,
      wind,
      files,
      onChange: this.requestFrame,
      onRound: () => this.settling.noteRound(),
      onError: this.events.onError,
    })
    this.canvas = new CanvasWatch(gl.domElement, { onContextRestored: this.restore, onBackInSight: this.requestFrame })
    this.markStale()
  }

  stop(): void {
    this.canvas?.dispose()
    this.scenery?.dispose()
    this.live.elevation?.stop()
    this.scenery = this.host = undefined
    this.hasStopped = true
    // StrictMode starts it again at once.
    queueMicrotask(() => this.host || this.settling.finish())
  }

  /** Call when the source would read differently. Many calls in one commit cost one refresh. */
  markStale(): void {
    this.isStale = this.isSceneryStale = true
    if (this.isRefreshDue) return
    this.isRefreshDue = true
    queueMicrotask(() => {
      this.isRefreshDue = false
      this.guarded(this.refresh)
      this.requestFrame()
    })
  }

  setCascades(cascades: Cascades | undefined): void {
    this.cascades = cascades
    this.requestFrame()
  }

  setFile(url: string, scene: Object3D | undefined): void {
    if (scene) this.files.set(url, scene)
    else this.files.delete(url)
    this.markStale()
  }

  /** The landscape as the props describe it now. */
  current(): LiveLandscape {
    if (this.options && this.root.parent) this.surface.update(this.root.parent)
    if (this.isStale) {
      const { description, heightmap, wind, options } = this.source.read()
      this.options = options
      this.wind.props = wind
      this.surface.source = options.surface
      if (this.root.parent) this.surface.update(this.root.parent)
      this.live.set(description, heightmap, options.surface === undefined ? undefined : (this.surface.mesh ?? null))
      this.isStale = false
    }
    return this.live
  }

  frame(delta: number): void {
    this.settling.noteFrame()
    this.step(this.host?.getState().frameloop === 'never' ? delta : clamp(delta, 0, LONGEST_STEP))
    if (this.failure || !this.scenery) return
    if ((this.wind.isMoving && this.canvas!.isInSight) || this.scenery.streamer.hasArrivals) this.requestFrame()
  }

  /** Brings draw lists up to date for a camera, the default one unless another is drawing. */
  prepare(camera = this.host?.getState().camera): void {
    if (this.failure || !camera || !this.look()) return
    try {
      this.scenery!.prepare(camera)
    } catch (error) {
      this.fail(error)
    }
  }

  private step(delta: number): void {
    if (!this.guarded(this.refresh) || !this.guarded(this.stream)) return
    this.wind.advance(delta, this.viewer.worldToGround)
    this.reportProgress()
  }

  private readonly refresh = () => {
    if (!this.source.isActive) return
    this.source.poll()
    const { loading } = this.current()
    if (this.isSceneryStale && this.scenery && loading === 0) this.show(this.scenery)
  }

  /** Apart from `refresh`, like `announce`: a function that has a closure in it allocates at every call. */
  private show(scenery: TerrainRenderer): void {
    const { world, description, isGroundless } = this.live
    this.isSceneryStale = false
    const layers = nameLayers(description.layers ?? [])
    scenery.streamer.builders.setWorkerCount(this.options.workers)
    if (world && !isGroundless) scenery.set(world, layers, this.options)
    else scenery.clear()
    if (this.look()) this.wind.advance(0, this.viewer.worldToGround)
    const shown = { layers, wind: this.wind.props }
    queueMicrotask(() => this.shown.setState(shown))
  }

  private readonly stream = () => {
    if (!this.look()) return
    const { scene } = this.host!.getState()
    this.scenery!.update(scene, this.cascades)
  }

  /** Reads the camera. False if there is nothing to look at yet. */
  private look(): boolean {
    const { world } = this.live
    if (!this.host || !this.scenery || !world) return false
    this.options.around = resolveObject(this.options.viewer)
    this.viewer.update(this.host.getState(), this.root, world.ground, this.options)
    this.live.elevation?.follow(this.viewer.view)
    return true
  }

  private isSettled(): boolean {
    if (this.failure) this.settling.finish(this.failure)
    // Nothing more will ever be drawn.
    if (this.hasStopped) return true
    if (!this.guarded(this.refresh) || !this.look() || this.isSceneryStale) return false
    const { streamer, resampling, loading } = this.scenery!
    if (!streamer.isSettled || resampling.isBehind || loading > 0 || this.live.elevation?.pending) return false
    this.prepare()
    this.requestFrame()
    return !this.failure
  }

  private reportProgress(): void {
    if (!this.scenery) return
    const { streamer, resampling, loading } = this.scenery
    const { world, isGroundless, elevation } = this.live
    const files = loading + (elevation?.pending ?? 0)
    // Sampling again is no progress: a listener that sets state would make a new inline function, without end.
    const waiting = resampling.missing + files + Number(this.isSceneryStale || !world || isGroundless)
    if (this.progress.update(streamer.residentCount, waiting)) this.announce(this.progress.share)
  }

  private announce(share: number): void {
    const { host } = this
    queueMicrotask(() => host?.onProgress(share))
  }

  private guarded(work: () => void): boolean {
    if (this.failure) return false
    try {
      work()
    } catch (error) {
      this.fail(error)
    }
    return !this.failure
  }

  /** Stops the terrain for good, and hands the error to its boundary. */
  fail(error: unknown): void {
    if (this.failure || !this.host || this.rescue?.(error)) return
    this.failure = { error }
    this.settling.finish(this.failure)
    this.host.onError(error)
  }

  private readonly requestFrame = () => {
    const state = this.host?.getState()
    // Other loops need no asking, and fiber allocates for it.
    if (state?.frameloop === 'demand') state.invalidate()
  }

  private readonly restore = () => {
    this.scenery?.restore()
    this.requestFrame()
  }
}
