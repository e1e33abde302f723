import type { Camera, Matrix4, Scene } from 'three'
import { createStore } from 'zustand/vanilla'
import { nameLayers, type NamedLayer } from '../core/description/names'
import type { WaterDescription } from '../core/description/types'
import type { Edit } from '../core/edits/editTypes'
import { clamp } from '../core/scalar'
import { createTileStore } from '../streaming/store'
import type { Backend, BackendEvents } from './Backend'
import { CanvasWatch } from './CanvasWatch'
import type { Environment } from './environment/Environment'
import { isPaintingTextures } from './environment/tilingTexture'
import { MAX_DELTA, WindState, type WindProps } from './environment/WindState'
import { ErrorStore } from './ErrorStore'
import type { FeatureCatalog } from './FeatureSet'
import { createHandle, type TerrainHandle } from './handle/TerrainHandle'
import type { EntryNames } from './input/collectInput'
import { canvasEntries } from './input/Entries'
import type { OwnProps } from './input/TerrainInput'
import { TerrainState } from './input/TerrainState'
import type { LiveLandscape } from './landscape/LiveLandscape'
import { Progress } from './Progress'
import type { ErrorOwner } from './RenderContext'
import { Settling } from './Settling'
import { TerrainRenderer } from './TerrainRenderer'
import { TerrainRoot } from './TerrainRoot'

/** What the engine needs from the canvas that it is in. */
export interface CanvasHost {
  canvas: HTMLCanvasElement
  getState(): { scene: Scene; camera: Camera; size: { height: number }; frameloop: string; invalidate(): void }
  createBackend(environment: Environment, events: BackendEvents): Backend
}

export interface EngineListeners {
  /** Receives a share from 0 to 1. It is 1 only when everything in view is drawable. */
  onProgress(share: number): void
  onEdit(edit: Edit): void
  /** Called before a component throws the error to its boundary. */
  onError(error: Error): void
  /** Called for an error that no component throws. */
  onRecoverableError(error: Error): void
}

/** The parts of the description that the renderer was last given. */
export interface DrawnDescription {
  layers: readonly NamedLayer[]
  water?: readonly WaterDescription[]
  wind: WindProps
  names?: EntryNames
}

/** One terrain, without React. The constructor has no side effects: `start` creates the GPU objects and the workers. */
export class TerrainEngine {
  readonly store = createTileStore()
  /** The layers and the wind that are being drawn, as a store that components can subscribe to. */
  readonly shown = createStore<DrawnDescription>(() => ({ layers: [], wind: {} }))
  readonly root = new TerrainRoot({
    placeGround: (matrix) => this.placeGround(matrix),
    beforeCulling: (camera) => this.prepare(camera, true),
  })
  readonly failures = new ErrorStore()
  readonly settling = new Settling({ step: () => this.step(0), isSettled: () => this.isSettled() })
  readonly state: TerrainState
  /** The landscape as of the last update. `current()` brings it up to date first. */
  readonly live: LiveLandscape
  readonly handle: TerrainHandle
  /** Exists between `start` and `stop`. */
  renderer: TerrainRenderer | undefined
  /** Lets the editor undo the change that caused an error. If it returns true, the terrain keeps running. */
  recover: ((error: unknown) => boolean) | undefined
  private readonly progress = new Progress()
  private readonly wind = new WindState()
  private listeners: EngineListeners | undefined
  private host: CanvasHost | undefined
  private canvas: CanvasWatch | undefined
  private stopFollowingCanvas: (() => void) | undefined
  private startTimer: ReturnType<typeof setTimeout> | undefined
  private isRendererStale = true
  private isRefreshDue = false
  private areWarningsDue = false
  private hasStopped = false

  constructor(catalog: FeatureCatalog, props: OwnProps) {
    this.state = new TerrainState(catalog, props, {
      root: this.root,
      onChange: () => this.scheduleRefresh(),
      onError: this.fail,
      onRecoverableError: (error) => this.listeners?.onRecoverableError(error),
    })
    this.live = this.state.live
    this.handle = createHandle(this)
  }

  /** Sets the listeners, and returns a function to call when the terrain unmounts for good. */
  listen(listeners: EngineListeners): () => void {
    this.listeners = listeners
    const stopListening = this.live.edits.onEdit(listeners.onEdit)
    return () => {
      stopListening()
      this.hasStopped ||= !this.host
    }
  }

  start(host: CanvasHost): void {
    this.host = host
    this.hasStopped = false
    this.guarded(() => {
      const { root, store, wind, requestFrame, fail } = this
      const onResampled = () => this.settling.noteResampled()
      this.renderer = new TerrainRenderer({ ...host, root, store, wind, requestFrame, onResampled, onError: fail })
      this.canvas = new CanvasWatch(host.canvas, requestFrame)
      this.stopFollowingCanvas = this.state.followCanvas(canvasEntries(this.renderer.backend.renderer))
      this.state.markStale()
    })
    // Setting up the features in the same task as React's commit would make one long stall of the two.
    this.startTimer = setTimeout(() => {
      this.startTimer = undefined
      this.scheduleRefresh()
    })
  }

  stop(): void {
    clearTimeout(this.startTimer)
    this.stopFollowingCanvas?.()
    this.canvas?.dispose()
    this.renderer?.dispose()
    this.live.elevation?.stop()
    this.renderer = this.canvas = this.host = undefined
    this.hasStopped = true
    // This waits for a microtask, because StrictMode stops and restarts the engine synchronously.
    queueMicrotask(() => this.host || this.settling.finish(this.failures.any))
  }

  /** Returns the landscape that the props describe now or, after a failure or an unmount, the last one. */
  current(): LiveLandscape {
    const { state } = this
    if (this.failures.fatal) return this.live
    if (!state.isFrozen) for (const source of state.features.sources) source.beforeQuery?.()
    state.update()
    return state.previewed ?? this.live
  }

  frame(delta: number): void {
    this.settling.noteFrame()
    this.step(this.host?.getState().frameloop === 'never' ? delta : clamp(delta, 0, MAX_DELTA))
    if (this.failures.fatal || !this.renderer) return
    const isAnimated = (this.wind.isMoving && this.renderer.showsWind) || this.wind.clockReaders.size > 0
    const isArriving = this.renderer.streamer.hasArrivals || isPaintingTextures()
    if ((isAnimated && this.canvas!.isOnScreen) || isArriving) this.requestFrame()
  }

  /** Brings a camera's draw lists up to date. `isDrawing` is true when three is about to draw them. */
  prepare(camera = this.host?.getState().camera, isDrawing = false): void {
    if (this.failures.fatal || !camera || !this.followCamera()) return
    try {
      this.renderer!.prepare(camera, isDrawing)
    } catch (error) {
      this.fail(error)
    }
  }

  /** Makes the owner's component throw the error. If there is no such component, the whole terrain fails. */
  readonly fail = (cause: unknown, owner?: ErrorOwner): void => {
    if (this.failures.fatal || this.recover?.(cause)) return
    const error = cause instanceof Error ? cause : new Error(String(cause))
    const marker = owner ? this.state.markerOf(owner) : null
    if (!this.failures.add(marker, error)) return
    if (!marker) this.settling.finish(error)
    this.listeners?.onError(error)
  }

  /** Refreshes in a microtask, so that all the changes of one React commit cost one refresh. */
  private scheduleRefresh(): void {
    this.isRendererStale = true
    if (this.isRefreshDue) return
    this.isRefreshDue = true
    queueMicrotask(() => {
      this.isRefreshDue = false
      this.guarded(this.refresh)
      this.requestFrame()
    })
  }

  private step(delta: number): void {
    if (!this.guarded(this.refresh) || !this.guarded(this.stream) || !this.renderer) return
    this.wind.advance(delta, this.renderer.viewer.worldToGround)
    const { world, isGroundless, elevation } = this.live
    const waiting = this.renderer.missing + (elevation?.pending ?? 0)
    const hasNothingYet = this.isRendererStale || !world || isGroundless
    if (this.progress.update(this.renderer.streamer.residentCount, waiting + Number(hasNothingYet)))
      this.reportProgress()
    if (this.progress.share < 1 || !this.areWarningsDue) return
    this.areWarningsDue = false
    this.live.reportUnapplied()
  }

  private readonly refresh = () => {
    const { state } = this
    if (!state.isMounted) return
    for (const source of state.features.sources) source.poll()
    state.update()
    if (this.isRendererStale && this.renderer && state.loading === 0 && !this.startTimer) this.show(this.renderer)
  }

  /** Kept out of `refresh`, which runs every frame: V8 would allocate these closures on each call. */
  private show(renderer: TerrainRenderer): void {
    const { input, names, features, children } = this.state
    const { world, isGroundless } = this.live
    this.isRendererStale = false
    this.areWarningsDue = true
    this.failures.forgetUnmounted((marker) => children.has(marker))
    const layers = nameLayers(input.description.layers ?? [])
    const { water } = input.description
    this.wind.props = input.wind
    if (world && !isGroundless) renderer.set({ world, layers, water, options: input.options }, features.uses)
    else renderer.clear()
    if (this.followCamera()) this.wind.advance(0, renderer.viewer.worldToGround)
    queueMicrotask(() => this.shown.setState({ layers, water, wind: input.wind, names }))
  }

  /** Kept out of `step`, which runs every frame: V8 would allocate this closure on each call. */
  private reportProgress(): void {
    const { share } = this.progress
    queueMicrotask(() => this.listeners?.onProgress(share))
  }

  private readonly stream = () => {
    if (this.followCamera()) this.renderer!.update()
  }

  /** Moves the viewer to the default camera. Returns false if there is no renderer or no ground yet. */
  private followCamera(): boolean {
    const { world, elevation } = this.live
    if (!this.renderer || !world) return false
    this.renderer.followCamera(world.ground, this.state.input.options)
    elevation?.follow(this.renderer.viewer.view)
    return true
  }

  private placeGround(matrix: Matrix4): void {
    for (const source of this.state.features.sources) source.placeGround?.(matrix)
  }

  private isSettled(): boolean {
    const { failures } = this
    // A terrain that has stopped will never draw more, so there is nothing to wait for.
    if (failures.fatal || this.hasStopped) this.settling.finish(failures.any)
    if (this.hasStopped || !this.guarded(this.refresh) || !this.followCamera() || this.isRendererStale) return false
    // After a child's error, wait for React: its boundary may be inside the terrain, or may unmount it.
    if (failures.any || !this.renderer!.isSettled || this.live.elevation?.pending) return false
    this.prepare()
    this.requestFrame()
    return !failures.any && this.renderer!.isSettled
  }

  private guarded(work: () => void): boolean {
    if (this.failures.fatal) return false
    try {
      work()
    } catch (error) {
      this.fail(error)
    }
    return !this.failures.fatal
  }

  private readonly requestFrame = () => {
    const state = this.host?.getState()
    // The other frame loops need no request, and fiber's `invalidate` allocates.
    if (state?.frameloop === 'demand') state.invalidate()
  }
}
