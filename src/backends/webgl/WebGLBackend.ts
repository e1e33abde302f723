import {
  Vector4,
  WebGLRenderTarget,
  type Camera,
  type Mesh,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from 'three'
import type { Backend, BackendEvents, Compilation, InstancePool } from '../../engine/Backend'
import type { Environment } from '../../engine/environment/Environment'
import type { RenderContext } from '../../engine/RenderContext'
import { EnvironmentProbe } from './EnvironmentProbe'
import { hasSamples } from './hasSamples'
import { renderOffscreen } from './renderOffscreen'
import { ShaderCompiler } from './ShaderCompiler'
import { SharedShaders } from './SharedShaders'
import { WordTexture } from './WordTexture'

/** Draws a terrain with three's `WebGLRenderer`. */
export class WebGLBackend implements Backend {
  readonly renderer: WebGLRenderer
  readonly compiler: ShaderCompiler
  readonly shaders: SharedShaders
  private readonly probe: EnvironmentProbe
  private readonly viewport = new Vector4()

  constructor(
    renderer: object,
    environment: Environment,
    private readonly events: BackendEvents,
  ) {
    if (!('isWebGLRenderer' in renderer))
      throw new Error(
        "Sward: only three's WebGLRenderer is supported, not WebGPURenderer on either of its back ends. Remove the Canvas's gl prop, or have it make a WebGLRenderer.",
      )
    this.renderer = renderer as unknown as WebGLRenderer
    this.compiler = new ShaderCompiler(this.renderer, events.onChange)
    this.shaders = new SharedShaders(environment, this.compiler)
    this.probe = new EnvironmentProbe(environment.addUniform('environmentProbe', null))
    this.renderer.domElement.addEventListener('webglcontextrestored', this.restore)
  }

  get maxTextureSize(): number {
    return this.renderer.capabilities.maxTextureSize
  }

  get hasShadows(): boolean {
    return this.renderer.shadowMap.enabled
  }

  get hasClippingPlanes(): boolean {
    return this.renderer.clippingPlanes.length > 0
  }

  get xrCamera(): Camera | undefined {
    return this.renderer.xr.isPresenting ? this.renderer.xr.getCamera() : undefined
  }

  get isCompiling(): boolean {
    return this.compiler.isBusy
  }

  canvasHeight(cssHeight: number): number {
    const { xr } = this.renderer
    const eye = xr.isPresenting ? xr.getCamera().cameras[0] : undefined
    return Math.round(eye ? eye.viewport.w : cssHeight * this.renderer.getPixelRatio())
  }

  viewportHeight(): number {
    return this.renderer.getCurrentViewport(this.viewport).w
  }

  /** Alpha-to-coverage keeps the alpha that is under a leaf, so on a clear canvas leaves must follow the ground and sky. */
  needsCutOutsLast(scene: Scene): boolean {
    return !scene.background && this.renderer.getClearAlpha() < 1 && hasSamples(this.renderer)
  }

  update(scene: Scene, camera: Camera): void {
    this.shaders.defines.setNow('ENVIRONMENT', scene.environment !== null)
    this.probe.update(this.renderer, scene)
    this.compiler.update(scene, camera)
  }

  noteMainPass(): void {
    this.compiler.noteOutput()
  }

  compile(meshes: readonly Mesh[]): Compilation {
    return this.compiler.compile(meshes)
  }

  createPool(wordsPerInstance: 1 | 2 | 4, rows: number): InstancePool {
    return new WordTexture(this.renderer, wordsPerInstance, rows)
  }

  createRenderTarget(size: number): WebGLRenderTarget {
    return new WebGLRenderTarget(size, size, { depthBuffer: false })
  }

  renderToTarget(object: Object3D, camera: Camera, target: WebGLRenderTarget): void {
    renderOffscreen(this.renderer, object, camera, target)
  }

  dispose(): void {
    this.probe.dispose()
    this.compiler.dispose()
    this.renderer.domElement.removeEventListener('webglcontextrestored', this.restore)
  }

  private readonly restore = () => {
    this.probe.invalidate()
    this.events.onRestored()
  }
}

/** Gives the code in a feature's `glsl` folder the WebGL back end, which is the only one that it runs on. */
export function webglOf({ backend }: RenderContext): WebGLBackend {
  return backend as WebGLBackend
}
