import {
  RenderTarget,
  Vector4,
  type Camera,
  type Material,
  type Mesh,
  type Object3D,
  type Scene,
  type ShaderMaterialParameters,
} from 'three'
import type { WebGPURenderer } from 'three/webgpu'
import type { BackendEvents, Compilation, InstancePool } from '../../engine/Backend'
import type { Environment } from '../../engine/environment/Environment'
import type { HookBuilder } from '../../engine/plants/PlantHooks'
import type { RenderContext } from '../../engine/RenderContext'
import { isShadowPass } from '../../engine/view/onBeforePass'
import type { GlslBackend, GlslMaterial } from '../glsl/GlslBackend'
import type { Mirror } from '../glsl/Mirror'
import type { Patch } from '../glsl/Patch'
import type { Picture } from '../glsl/Picture'
import type { SharedDefines } from '../glsl/SharedDefines'
import { SharedShaders } from '../glsl/SharedShaders'
import { asWebGPURenderer } from './asWebGPURenderer'
import { ComputeQueue } from './compute/ComputeQueue'
import { gpuDrawLists } from './compute/gpuDrawLists'
import { NodeCompiler } from './NodeCompiler'
import { NodeMirror } from './NodeMirror'
import { adaptMaterial } from './overrideMaterial'
import { Offscreen } from './Offscreen'
import { PassNodeMaterial } from './PassNodeMaterial'
import { patchNodeMaterial } from './patchNodeMaterial'
import { PlantNodeMaterial } from './PlantNodeMaterial'
import { RawOutput } from './RawOutput'
import { WebGPUWordTexture } from './WebGPUWordTexture'

/** Draws a terrain with three's `WebGPURenderer`, on WebGPU or on its WebGL 2 fallback. */
export class WebGPUBackend implements GlslBackend {
  readonly renderer: WebGPURenderer
  readonly shaders: SharedShaders
  /** WebGPU's default limit. */
  readonly maxTextureSize = 8192
  /** This renderer clips by groups, which a terrain's meshes are inside of. */
  readonly hasClippingPlanes = false
  /** Three leaves alpha-to-coverage out by itself where a target has no samples. */
  readonly hasSamples = true
  /** It is undefined on the WebGL 2 fallback, and on a GPU whose indirect draws cannot share a buffer of instances. */
  readonly computeQueue: ComputeQueue | undefined
  private readonly compiler: NodeCompiler
  private readonly viewport = new Vector4()
  private scene: Scene | undefined
  private override: Material | null = null
  private readonly rawOutput: RawOutput
  private readonly offscreen: Offscreen

  constructor(
    renderer: object,
    private readonly environment: Environment,
    events: BackendEvents,
  ) {
    this.renderer = asWebGPURenderer(renderer)
    this.rawOutput = new RawOutput(this.renderer)
    this.offscreen = new Offscreen(this.renderer)
    this.compiler = new NodeCompiler(this.renderer, events.onChange)
    if ('isWebGPUBackend' in this.renderer.backend && this.renderer.hasFeature('indirect-first-instance'))
      this.computeQueue = new ComputeQueue(this.renderer)
    this.shaders = new SharedShaders(environment, this.compiler)
  }

  get maxAnisotropy(): number {
    return this.renderer.getMaxAnisotropy()
  }

  get hasShadows(): boolean {
    return this.renderer.shadowMap.enabled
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
    return Math.round(eye?.viewport?.w ?? cssHeight * this.renderer.getPixelRatio())
  }

  viewportHeight(): number {
    const { renderer } = this
    return renderer.getRenderTarget()?.viewport.w ?? renderer.getViewport(this.viewport).w * renderer.getPixelRatio()
  }

  /** Alpha-to-coverage keeps the alpha that is under a leaf, so on a clear canvas leaves must follow the ground and sky. */
  needsCutOutsLast(scene: Scene): boolean {
    const { renderer } = this
    return !scene.background && renderer.getClearAlpha() < 1 && (renderer.getRenderTarget() ?? renderer).samples > 0
  }

  update(scene: Scene, camera: Camera): void {
    this.rawOutput.set(this.environment.showsOverdraw)
    this.compiler.update((this.scene = scene), camera)
  }

  beforePass(root: Object3D, camera: Camera, isMain: boolean): void {
    if (isMain) this.compiler.noteOutput()
    const { renderer, scene } = this
    if (!scene || scene.overrideMaterial === this.override) return
    this.override = scene.overrideMaterial
    // A material's own call comes after three has chosen its shader, which is too late for this change.
    root.traverse((object) => adaptMaterial(object, renderer, scene, camera))
  }

  setCamera(): void {}

  compile(meshes: readonly Mesh[]): Compilation {
    return this.compiler.compile(meshes)
  }

  pauseCompiling(isPaused: boolean): void {
    this.compiler.setPaused(isPaused)
  }

  createDefines(): SharedDefines {
    return this.compiler.createDefines()
  }

  createPassMaterial(parameters: ShaderMaterialParameters): GlslMaterial {
    return new PassNodeMaterial(parameters)
  }

  createPlantMaterial(parameters: ShaderMaterialParameters): GlslMaterial {
    return new PlantNodeMaterial(parameters)
  }

  patch<M extends Material>(material: M, patch: Patch): M {
    patchNodeMaterial(material, patch)
    // Plants imitate an override material, except the one that three draws shadows with, which takes their nodes.
    const get = () => this.scene !== undefined && isShadowPass(this.scene)
    return material.allowOverride
      ? material
      : Object.defineProperty(material, 'allowOverride', { get, set() {}, enumerable: false })
  }

  async loadHooks(context: RenderContext): Promise<HookBuilder> {
    return (await import('./hooks/createHookBuilder')).createHookBuilder(context, this.renderer)
  }

  gpuVersionOf<List>(List: List): List | undefined {
    return this.computeQueue && (gpuDrawLists.get(List) as List | undefined)
  }

  submitCulling(): void {
    this.computeQueue?.submit()
  }

  createMirror(): Mirror {
    return new NodeMirror(this.renderer)
  }

  createPool(wordsPerInstance: 1 | 2 | 4, rows: number): InstancePool {
    return new WebGPUWordTexture(this.renderer, wordsPerInstance, rows)
  }

  createRenderTarget(size: number): RenderTarget {
    return new RenderTarget(size, size, { depthBuffer: false })
  }

  renderToTarget(object: Object3D, camera: Camera, target: RenderTarget, layer?: number): void {
    this.offscreen.render(object, camera, target, layer)
  }

  readPicture(picture: Picture): Promise<Uint8Array> {
    return this.offscreen.read(picture)
  }

  dispose(): void {
    this.computeQueue?.dispose()
    this.rawOutput.set(false)
    this.compiler.dispose()
  }
}
