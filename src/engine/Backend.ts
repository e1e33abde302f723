import type { Camera, Mesh, Object3D, RenderTarget, Scene, Texture } from 'three'

/** Texels in one row of an instance pool. */
export const POOL_ROW = 1024

/** A texture with 32-bit words for each instance, which shaders read by the instance's index. */
export interface InstancePool {
  /** `grow` replaces both `texture` and `words`, so do not keep references to them. */
  readonly texture: Texture
  readonly words: Uint32Array
  grow(rows: number): void
  /** Sends the words of these instances to the GPU. */
  upload(first: number, count: number): void
  dispose(): void
}

/** Shaders that are compiling in the background. Dispose of it together with the meshes' materials. */
export interface Compilation {
  /** Whether the meshes can now be drawn without making the page wait. */
  readonly isReady: boolean
  dispose(): void
}

export interface BackendEvents {
  /** Asks for a frame. */
  onChange(): void
  /** The GPU has come back after a loss, without what was only drawn into its textures. */
  onRestored(): void
}

/** All that the engine, and features outside their shader folders, know about one of three's renderers. */
export interface Backend {
  /** Three's renderer. It is only for passing to three's loaders, and for telling canvases apart. */
  readonly renderer: object
  readonly maxTextureSize: number
  readonly hasShadows: boolean
  readonly hasClippingPlanes: boolean
  /** The camera that a headset draws with, while one is in use. */
  readonly xrCamera: Camera | undefined
  readonly isCompiling: boolean
  /** The height in pixels of the default camera's picture: the canvas, or an eye of a headset. */
  canvasHeight(cssHeight: number): number
  /** The height in pixels of the picture that is being drawn now. */
  viewportHeight(): number
  /** Whether cut-outs in the picture that is being drawn now must come after what lies behind them. */
  needsCutOutsLast(scene: Scene): boolean
  /** Called once a frame and before features are set, with the default camera. */
  update(scene: Scene, camera: Camera): void
  /** Called when three starts to draw the terrain. Shaders are compiled for the kind of target that the main pass has. */
  beforePass(root: Object3D, camera: Camera, isMain: boolean): void
  /** Starts to compile the meshes' shaders in the background. It must not be called during three's render. */
  compile(meshes: readonly Mesh[]): Compilation
  /** Holds back all compiling while code is loading that would change every shader. */
  pauseCompiling(isPaused: boolean): void
  /** Returns the class that takes the place of a draw list's, if this back end culls it on the GPU. */
  gpuVersionOf?<List>(List: List): List | undefined
  /** Runs the compute passes of those lists, before three draws a camera's pass. */
  submitCulling?(): void
  createPool(wordsPerInstance: 1 | 2 | 4, rows: number): InstancePool
  createRenderTarget(size: number): RenderTarget
  /** Clears the target to transparent black and draws the object into it, ignoring the app's renderer settings. */
  renderToTarget(object: Object3D, camera: Camera, target: RenderTarget, layer?: number): void
  dispose(): void
}
