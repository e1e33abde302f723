import {
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  type Material,
  type ShaderMaterialParameters,
  Vector4,
  WebGLRenderTarget,
  type Camera,
  type Mesh,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from 'three'
import type { BackendEvents, Compilation, InstancePool } from '../../engine/Backend'
import type { Environment } from '../../engine/environment/Environment'
import type { HookBuilder } from '../../engine/plants/PlantHooks'
import type { RenderContext } from '../../engine/RenderContext'
import type { GlslBackend } from '../glsl/GlslBackend'
import type { Patch } from '../glsl/Patch'
import type { Picture } from '../glsl/Picture'
import type { SharedDefines } from '../glsl/SharedDefines'
import { SharedShaders } from '../glsl/SharedShaders'
import { asWebGLRenderer } from './asWebGLRenderer'
import { EnvironmentProbe } from './EnvironmentProbe'
import { hasSamples } from './hasSamples'
import { patchMaterial } from './patchMaterial'
import { renderOffscreen } from './renderOffscreen'
import { ShaderCompiler } from './ShaderCompiler'
import { ShadowSpace } from './ShadowSpace'
import { encodeQuickly, moveOutputToVertices } from './vertexOutput'
import { WebGLWordTexture } from './WebGLWordTexture'

/** Draws a terrain with three's `WebGLRenderer`. */
export class WebGLBackend implements GlslBackend {
  readonly renderer: WebGLRenderer
  readonly shaders: SharedShaders
  private readonly compiler: ShaderCompiler
  private readonly shadowSpace = new ShadowSpace()
  private readonly probe: EnvironmentProbe
  private readonly viewport = new Vector4()

  constructor(
    renderer: object,
    environment: Environment,
    private readonly events: BackendEvents,
  ) {
    this.renderer = asWebGLRenderer(renderer)
    this.compiler = new ShaderCompiler(this.renderer, events.onChange)
    this.shaders = new SharedShaders(environment, this.compiler)
    this.probe = new EnvironmentProbe(environment.addUniform('environmentProbe', null))
    this.renderer.domElement.addEventListener('webglcontextrestored', this.restore)
  }

  get maxTextureSize(): number {
    return this.renderer.capabilities.maxTextureSize
  }

  get maxAnisotropy(): number {
    return this.renderer.capabilities.getMaxAnisotropy()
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

  get hasSamples(): boolean {
    return hasSamples(this.renderer)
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
    return !scene.background && this.renderer.getClearAlpha() < 1 && this.hasSamples
  }

  update(scene: Scene, camera: Camera): void {
    this.shaders.defines.setNow('ENVIRONMENT', scene.environment !== null)
    this.probe.update(this.renderer, scene)
    this.compiler.update(scene, camera)
  }

  beforePass(_root: Object3D, _camera: Camera, isMain: boolean): void {
    if (isMain) this.compiler.noteOutput()
  }

  compile(meshes: readonly Mesh[]): Compilation {
    return this.compiler.compile(meshes)
  }

  pauseCompiling(isPaused: boolean): void {
    this.compiler.setPaused(isPaused)
  }

  createDefines(): SharedDefines {
    return this.compiler.createDefines()
  }

  createPassMaterial(parameters: ShaderMaterialParameters): ShaderMaterial {
    return new ShaderMaterial(parameters)
  }

  createPlantMaterial(parameters: ShaderMaterialParameters, toneMapsPerVertex?: boolean): ShaderMaterial {
    const builtIn = UniformsUtils.merge([parameters.lights ? UniformsLib.lights : {}, UniformsLib.fog])
    const material = new ShaderMaterial({ ...parameters, uniforms: { ...builtIn, ...parameters.uniforms } })
    this.shadowSpace.moveUniforms(material.uniforms)
    if (toneMapsPerVertex) material.onBeforeCompile = moveOutputToVertices
    else if (parameters.defines?.CUTOUT) material.onBeforeCompile = encodeQuickly
    return material
  }

  patch<M extends Material>(material: M, patch: Patch): M {
    return patchMaterial(material, patch, this.shadowSpace)
  }

  setCamera(camera: Camera): void {
    this.shadowSpace.follow(camera)
  }

  async loadHooks(context: RenderContext): Promise<HookBuilder> {
    return (await import('./createHookBuilder')).createHookBuilder(context, this.renderer)
  }

  createPool(wordsPerInstance: 1 | 2 | 4, rows: number): InstancePool {
    return new WebGLWordTexture(this.renderer, wordsPerInstance, rows)
  }

  createRenderTarget(size: number): WebGLRenderTarget {
    return new WebGLRenderTarget(size, size, { depthBuffer: false })
  }

  renderToTarget(object: Object3D, camera: Camera, target: WebGLRenderTarget, layer?: number): void {
    renderOffscreen(this.renderer, object, camera, target, layer)
  }

  async readPicture(picture: Picture): Promise<Uint8Array> {
    return (await import('./readPicture')).readPicture(this.renderer, picture)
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

/** Gives the WebGL back end to code that runs on it alone. */
export function webglOf({ backend }: RenderContext): WebGLBackend {
  return backend as WebGLBackend
}
