import { Color, LinearMipmapNearestFilter, Uniform, Vector2, Vector3, Vector4, type IUniform } from 'three'
import type { Bounds } from '../../streaming/Bounds'
import { DrawnGround } from '../../streaming/DrawnGround'
import type { ObjectOrRef } from '../scene/ObjectOrRef'
import type { CameraView } from '../view/CameraView'
import type { Viewer } from '../view/Viewer'
import { GroundPalette } from './GroundPalette'
import { createNoiseTexture } from './noiseTexture'
import type { Seasons } from './Seasons'
import type { WindState } from './WindState'

const ANCHOR_STEP = 64
/**
 * Shaders get the anchor modulo this many metres. It must be a multiple of every period at which they read the noise.
 */
const ANCHOR_WRAP = 1024
/** This must match `environment.glsl`. */
const BROAD_PERIOD = 8192

/** The values that all the shaders of one terrain share. `environment.glsl` describes the uniforms. */
export class Environment {
  /** A point near the viewer from which the GPU's positions are measured, so that they stay precise far out. */
  readonly anchor = new Vector3()
  /** Counts the anchor's moves. */
  anchorRevision = 0
  /** The ground as it is drawn now. Plants snap their roots to it. */
  readonly ground = new DrawnGround()
  /**
   * Occlusion culling by hills, for the camera that is being prepared. It is undefined if the ground is not opaque or
   * has holes.
   */
  horizon: { readonly eye: Vector3; readonly slopes: Float32Array; hides(box: Bounds): boolean } | undefined
  readonly palette = new GroundPalette()
  /** The light that the user has named as the sun. Without one, the brightest directional light is used. */
  sun: ObjectOrRef | undefined
  /** The metres that the cascades of `<CascadedShadows>` cover, or 0. */
  cascadesFar = 0
  /** It is set while a `<Season>` is mounted. */
  declare seasons: Seasons | undefined
  readonly uniforms

  constructor(
    readonly wind: WindState,
    readonly viewer: Viewer,
  ) {
    this.uniforms = {
      ...wind.uniforms,
      sunDirection: new Uniform(new Vector3()),
      sunColor: new Uniform(new Color()),
      skyColor: new Uniform(new Color()),
      overdrawStep: new Uniform(0),
      noiseMap: new Uniform(createNoiseTexture()),
      bilinearNoiseMap: new Uniform(Object.assign(createNoiseTexture(), { minFilter: LinearMipmapNearestFilter })),
      wrappedAnchor: new Uniform(new Vector2()),
      broadAnchor: new Uniform(new Vector2()),
      viewerPosition: new Uniform(new Vector3()),
      viewerLod: new Uniform(new Vector4()),
      eyePosition: new Uniform(new Vector4()),
      eyeLod: new Uniform(0),
    }
  }

  /** Whether `<OverdrawView>` is on, so that plants show their overdraw in place of their colours. */
  get showsOverdraw(): boolean {
    return this.uniforms.overdrawStep.value > 0
  }

  /**
   * Adds a feature's uniform. It is never removed, because three keeps one list of uniforms for all of a material's
   * programs.
   */
  addUniform<Value>(name: string, value: Value): IUniform<Value> {
    const uniforms: Record<string, IUniform> = this.uniforms
    return Object.assign((uniforms[name] ??= new Uniform(value)), { value })
  }

  followViewer(): void {
    const { anchor, uniforms } = this
    const { view } = this.viewer
    const x = Math.round(view.x / ANCHOR_STEP) * ANCHOR_STEP
    const z = Math.round(view.z / ANCHOR_STEP) * ANCHOR_STEP
    if (x !== anchor.x || z !== anchor.z) this.anchorRevision++
    anchor.set(x, 0, z)
    uniforms.wrappedAnchor.value.set(anchor.x % ANCHOR_WRAP, anchor.z % ANCHOR_WRAP)
    uniforms.broadAnchor.value.set(anchor.x % BROAD_PERIOD, anchor.z % BROAD_PERIOD)
    uniforms.viewerPosition.value.set(view.x - anchor.x, view.y, view.z - anchor.z)
  }

  /** Sets the uniforms that differ from camera to camera. */
  setView({ viewpoint, eye }: CameraView, uniforms = this.uniforms): void {
    const { anchor } = this
    uniforms.viewerLod.value.set(
      1 / (viewpoint.zoom * viewpoint.detail),
      Math.max(viewpoint.nearest / viewpoint.detail, 1e-3),
      viewpoint.biasX,
      viewpoint.biasZ,
    )
    uniforms.eyePosition.value.set(eye.x - anchor.x * eye.w, eye.y, eye.z - anchor.z * eye.w, eye.w)
    if (uniforms.eyeLod.value !== viewpoint.eyeScale) uniforms.eyeLod.value = viewpoint.eyeScale
  }

  dispose(): void {
    this.uniforms.noiseMap.value.dispose()
    this.uniforms.bilinearNoiseMap.value.dispose()
  }
}
