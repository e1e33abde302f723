import { AdditiveBlending, DoubleSide, FrontSide, Uniform } from 'three'
import type { MaterialOptions } from '../../engine/plants/MaterialOptions'
import type { PlantHooks } from '../../engine/plants/PlantHooks'
import type { RenderContext } from '../../engine/RenderContext'
import { beforePlantDraw } from './beforePlantDraw'
import bakedLightGlsl from './chunks/bakedLight.glsl?raw'
import dynamicLightGlsl from './chunks/dynamicLight.glsl?raw'
import noLightGlsl from './chunks/noLight.glsl?raw'
import overrideGlsl from './chunks/override.glsl?raw'
import overrideLightGlsl from './chunks/overrideLight.glsl?raw'
import mainGlsl from './chunks/plantMain.frag.glsl?raw'
import shadeGlsl from './chunks/shade.glsl?raw'
import turfGlsl from './chunks/turf.glsl?raw'
import vertexLightGlsl from './chunks/vertexLight.glsl?raw'
import { glslOf, type GlslMaterial } from './GlslBackend'
import type { Patch } from './Patch'
import type { PlantShaderParts } from './PlantShaderParts'
import { ENVIRONMENT_INCLUDE, FRAGMENT_INCLUDE } from './SharedShaders'

const LIGHTING = { dynamic: dynamicLightGlsl, baked: bakedLightGlsl, unlit: noLightGlsl }
const BLEND_CUTOFF = 0.03

/** A plant's hooks, which add themselves to its materials. */
export interface MaterialHooks extends PlantHooks {
  extendParts(parts: PlantShaderParts): PlantShaderParts
  extendPatch(patch: Patch): Patch
}

export const hooksOf = ({ hooks }: MaterialOptions) => hooks as MaterialHooks | undefined

/**
 * The material of a plant that is lit per vertex, compiled with only what its options need. With `isShadow`, it is the
 * matching depth material.
 */
export function createPlantMaterial(
  own: PlantShaderParts,
  materialOptions: MaterialOptions,
  context: RenderContext,
  isShadow = false,
): GlslMaterial {
  const backend = glslOf(context)
  const parts = hooksOf(materialOptions)?.extendParts(own) ?? own
  const lighting = isShadow ? 'unlit' : materialOptions.lighting
  const isBlended = materialOptions.alphaBlend && !isShadow
  const isOverdraw = context.environment.showsOverdraw && !isShadow
  const parameters = {
    name: `Sward ${parts.name}`,
    defines: {
      ...parts.defines,
      CUTOUT: parts.cutoff > 0,
      BLEND: isBlended,
      SHADOW_PASS: isShadow,
      OVERDRAW: isOverdraw,
    },
    uniforms: {
      ...parts.uniforms,
      ...materialOptions.season?.uniforms,
      cutoff: new Uniform(isBlended ? BLEND_CUTOFF : parts.cutoff),
    },
    vertexShader: [
      '#include <common>',
      turfGlsl,
      shadeGlsl,
      vertexLightGlsl,
      LIGHTING[lighting],
      overrideLightGlsl,
      parts.vertex,
    ].join('\n'),
    fragmentShader: ['#include <common>', parts.fragment, overrideGlsl, mainGlsl].join('\n'),
    side: materialOptions.doubleSided === false ? FrontSide : DoubleSide,
    shadowSide: DoubleSide,
    transparent: isBlended || isOverdraw,
    depthWrite: !isBlended && !isOverdraw,
    forceSinglePass: true,
    lights: lighting === 'dynamic',
    fog: !isShadow && !isOverdraw,
    clipping: true,
    // `scene.overrideMaterial` would lose the wind and the cut-outs, and would read the packed vertices as positions.
    allowOverride: false,
  }
  const material = backend.createPlantMaterial(parameters, parts.toneMapsPerVertex)
  material.onBeforeRender = beforePlantDraw(material, context, parts.cutoff > 0 && !material.transparent)
  if (isOverdraw) material.blending = AdditiveBlending
  return backend.patch(material, {
    key: parts.name,
    uniforms: {},
    vertex: { common: ENVIRONMENT_INCLUDE },
    fragment: { common: FRAGMENT_INCLUDE },
    shared: backend.shaders,
  })
}
