import {
  CustomBlending,
  NormalBlending,
  OneFactor,
  ZeroFactor,
  type InstancedBufferGeometry,
  type Material,
  type Scene,
  type MeshBasicMaterial,
  type MeshDepthMaterial,
  type WebGLRenderer,
} from 'three'
import type { RenderContext } from '../../engine/RenderContext'

/** As `override.glsl` describes `OVERRIDE`. False for a material whose output Sward cannot know. */
function kindOf(override: Material | null | undefined): number | false {
  if (!override) return false
  if ('isMeshNormalMaterial' in override) return 1
  if ('isMeshBasicMaterial' in override) return 2
  return 'isMeshDepthMaterial' in override && (override as MeshDepthMaterial).depthPacking
}

const isCanvasSampled = new WeakMap<WebGLRenderer, boolean>()

function hasSamples(renderer: WebGLRenderer): boolean {
  if (!isCanvasSampled.has(renderer)) isCanvasSampled.set(renderer, renderer.getContextAttributes()?.antialias === true)
  const target = renderer.getRenderTarget()
  return target ? target.samples > 0 : isCanvasSampled.get(renderer)!
}

/** Smoothed cut-outs keep the alpha that is under them, so over a clear canvas they must come after ground and sky. */
export function needsCutOutsLast(renderer: WebGLRenderer, scene: Scene | undefined): boolean {
  return !scene?.background && renderer.getClearAlpha() < 1 && hasSamples(renderer)
}

/** Smooths a cut-out's edges. */
function coverBySamples(material: Material, isOn: boolean): void {
  if (material.alphaToCoverage === isOn) return
  material.alphaToCoverage = isOn
  // The canvas's own alpha must stay whole, or the page would shine through every edge.
  material.blending = isOn ? CustomBlending : NormalBlending
  material.blendSrc = material.blendSrcAlpha = material.blendDstAlpha = OneFactor
  material.blendDst = ZeroFactor
  material.needsUpdate = true
}

/** Makes a plant's material suit the camera, the target and the override of each pass that draws it. */
export function beforePlantDraw(
  material: Material,
  field: RenderContext,
  isCutOut: boolean,
): Material['onBeforeRender'] {
  return (renderer, scene, camera, geometry) => {
    field.shadowSpace.follow(camera)
    if ((geometry as InstancedBufferGeometry).instanceCount !== 0) field.onPlantDraw(camera)
    const kind = kindOf(scene.overrideMaterial)
    if (kind === 2) field.uniforms.overrideColor.value.copy((scene.overrideMaterial as MeshBasicMaterial).color)
    if (kind !== (material.defines!.OVERRIDE ?? false)) {
      if (kind) material.defines!.OVERRIDE = kind
      else delete material.defines!.OVERRIDE
      material.needsUpdate = true
    }
    if (isCutOut) coverBySamples(material, !kind && hasSamples(renderer))
  }
}
