import {
  Color,
  Uniform,
  Vector2,
  Vector3,
  Vector4,
  type Camera,
  type Material,
  type Texture,
  type WebGLRenderer,
} from 'three'
import { DrawnGround } from '../streaming/DrawnGround'
import type { Viewpoint } from '../streaming/Viewpoint'
import { EnvironmentProbe } from '../backends/webgl/EnvironmentProbe'
import { createNoiseTexture } from './environment/noiseTexture'
import { ShadowSpace } from '../backends/webgl/ShadowSpace'
import type { Viewer } from './view/Viewer'
import type { WindState } from './environment/WindState'

const ANCHOR_STEP = 64
/** Every period at which the noise is read divides this. */
const ANCHOR_WRAP = 1024

export type Defines = Record<string, boolean | number | string>

/** What all the renderers of one terrain share: the view, the drawn ground and the uniforms of `environment.glsl`. */
export class RenderContext {
  readonly view: Viewpoint
  readonly ground = new DrawnGround()
  /** A point near the viewer from which the GPU's positions are measured, so that they stay precise far out. */
  readonly anchor = new Vector3()
  /** Counts its moves. */
  anchorRevision = 0
  /** For the pass that is being prepared. */
  drawsCutOutsLast = false
  isOverridden = false
  /** Where the map of trails lies: the x and z of its corner, and its repeats per metre. */
  readonly trampleCorner = new Vector3()
  readonly probe = new EnvironmentProbe()
  readonly shadowSpace = new ShadowSpace()
  readonly uniforms
  private readonly defines: Defines = {}
  private readonly materials = new Set<Material>()

  constructor(
    readonly renderer: WebGLRenderer,
    private readonly viewer: Viewer,
    wind: WindState,
    readonly onPlantDraw: (camera: Camera) => void,
  ) {
    this.view = viewer.view
    this.uniforms = {
      ...wind.uniforms,
      ...this.probe.uniforms,
      sunDirection: new Uniform(new Vector3()),
      sunColor: new Uniform(new Color()),
      skyColor: new Uniform(new Color()),
      cloudMap: new Uniform<Texture | null>(null),
      cloudPlace: new Uniform(new Vector4()),
      cloudShape: new Uniform(new Vector4()),
      trampleMap: new Uniform<Texture | null>(null),
      tramplePlace: new Uniform(new Vector3()),
      CSM_cascades: new Uniform<Vector2[]>([]),
      cameraNear: new Uniform(0),
      shadowFar: new Uniform(0),
      overrideColor: new Uniform(new Color()),
      overdrawStep: new Uniform(0),
      noiseMap: new Uniform(createNoiseTexture()),
      wrappedAnchor: new Uniform(new Vector2()),
      viewerPosition: new Uniform(new Vector3()),
      eyePosition: new Uniform(new Vector4()),
      viewerLod: new Uniform(new Vector4()),
    }
  }

  update(): void {
    const { view, anchor, uniforms } = this
    const { eye, forward } = this.viewer
    const x = Math.round(view.x / ANCHOR_STEP) * ANCHOR_STEP
    const z = Math.round(view.z / ANCHOR_STEP) * ANCHOR_STEP
    if (x !== anchor.x || z !== anchor.z) this.anchorRevision++
    anchor.set(x, 0, z)
    uniforms.wrappedAnchor.value.set(anchor.x % ANCHOR_WRAP, anchor.z % ANCHOR_WRAP)
    uniforms.tramplePlace.value.set(
      this.trampleCorner.x - anchor.x,
      this.trampleCorner.y - anchor.z,
      this.trampleCorner.z,
    )
    uniforms.viewerPosition.value.set(view.x - anchor.x, view.y, view.z - anchor.z)
    uniforms.viewerLod.value.set(
      1 / (view.zoom * view.detail),
      Math.max(view.nearest / view.detail, 1e-3),
      view.biasX,
      view.biasZ,
    )
    if (view.zoom === Infinity) uniforms.eyePosition.value.set(-forward.x, -forward.y, -forward.z, 0)
    else uniforms.eyePosition.value.set(eye.x - anchor.x, eye.y, eye.z - anchor.z, 1)
  }

  /** Gives a material the terrain's defines, now and as they change, until it is disposed of. */
  adopt(material: Material): void {
    material.defines = { ...material.defines, ...this.defines }
    this.materials.add(material)
    material.addEventListener('dispose', () => this.materials.delete(material))
  }

  /** Compiles a feature into, or out of, every material: what a terrain does not use costs it nothing. */
  define(name: string, value: boolean | number): void {
    if ((this.defines[name] ?? false) === value) return
    this.defines[name] = value
    for (const material of this.materials) {
      material.defines![name] = value
      material.needsUpdate = true
    }
  }

  dispose(): void {
    this.probe.dispose()
    this.uniforms.noiseMap.value.dispose()
  }
}
