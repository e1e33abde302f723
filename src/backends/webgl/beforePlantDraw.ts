import {
  Color,
  CustomBlending,
  NormalBlending,
  OneFactor,
  ZeroFactor,
  type Material,
  type MeshBasicMaterial,
  type MeshDepthMaterial,
} from 'three'
import type { RenderContext } from '../../engine/RenderContext'
import { beforeDraw } from './beforeDraw'
import { hasSamples } from './hasSamples'

/** As `override.glsl` describes `OVERRIDE`. False for a material whose output Sward cannot know. */
function kindOf(override: Material | null | undefined): number | false {
  if (!override) return false
  if ('isMeshNormalMaterial' in override) return 1
  if ('isMeshBasicMaterial' in override) return 2
  return 'isMeshDepthMaterial' in override && (override as MeshDepthMaterial).depthPacking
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
  context: RenderContext,
  isCutOut: boolean,
): Material['onBeforeRender'] {
  const overrideColor = context.environment.addUniform('overrideColor', new Color())
  return (renderer, scene, camera) => {
    beforeDraw(context, camera)
    const kind = kindOf(scene.overrideMaterial)
    if (kind === 2) overrideColor.value.copy((scene.overrideMaterial as MeshBasicMaterial).color)
    if (kind !== (material.defines!.OVERRIDE ?? false)) {
      if (kind) material.defines!.OVERRIDE = kind
      else delete material.defines!.OVERRIDE
      material.needsUpdate = true
    }
    if (isCutOut) coverBySamples(material, !kind && hasSamples(renderer))
  }
}
