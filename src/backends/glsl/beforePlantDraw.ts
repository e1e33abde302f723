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
import { glslOf } from './GlslBackend'

/**
 * Returns the value of `OVERRIDE` that `override.glsl` describes, or false for a material that Sward cannot imitate.
 */
function kindOf(override: Material | null | undefined): number | false {
  if (!override) return false
  if ('isMeshNormalMaterial' in override) return 1
  if ('isMeshBasicMaterial' in override) return 2
  return 'isMeshDepthMaterial' in override && (override as MeshDepthMaterial).depthPacking
}

/** Switches alpha-to-coverage on or off. It smooths the edges of cut-outs. */
function coverBySamples(material: Material, isOn: boolean): void {
  if (material.alphaToCoverage === isOn) return
  material.alphaToCoverage = isOn
  // The blending keeps the canvas's alpha at 1, or the page would show through every edge.
  material.blending = isOn ? CustomBlending : NormalBlending
  material.blendSrc = material.blendSrcAlpha = material.blendDstAlpha = OneFactor
  material.blendDst = ZeroFactor
  material.needsUpdate = true
}

/** Returns an `onBeforeRender` that adapts a plant's material to each pass's camera, target and override material. */
export function beforePlantDraw(
  material: Material,
  context: RenderContext,
  isCutOut: boolean,
): Material['onBeforeRender'] {
  const overrideColor = context.environment.addUniform('overrideColor', new Color())
  return (_renderer, scene, camera) => {
    beforeDraw(context, camera)
    const kind = kindOf(scene.overrideMaterial)
    if (kind === 2) overrideColor.value.copy((scene.overrideMaterial as MeshBasicMaterial).color)
    if (kind !== (material.defines!.OVERRIDE ?? false)) {
      if (kind) material.defines!.OVERRIDE = kind
      else delete material.defines!.OVERRIDE
      material.needsUpdate = true
    }
    if (isCutOut) coverBySamples(material, !kind && glslOf(context).hasSamples)
  }
}
