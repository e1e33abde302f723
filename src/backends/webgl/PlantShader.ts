import { AdditiveBlending, DoubleSide, FrontSide, ShaderMaterial, Uniform, UniformsLib, UniformsUtils } from 'three'
import { AssetRef } from '../../engine/assets/AssetCache'
import type { MaterialOptions } from '../../engine/plants/MaterialOptions'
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
import type { GlslHooks } from './hooks/GlslHooks'
import { patchMaterial } from './patchMaterial'
import type { PlantShaderParts } from './PlantShaderParts'
import { ENVIRONMENT_INCLUDE, FRAGMENT_INCLUDE } from './SharedShaders'
import { moveOutputToVertices } from './vertexOutput'
import { webglOf } from './WebGLBackend'

const LIGHTING = { dynamic: dynamicLightGlsl, baked: bakedLightGlsl, unlit: noLightGlsl }
const BLEND_CUTOFF = 0.03

export const hooksOf = ({ hooks }: MaterialOptions) => hooks as GlslHooks | undefined

export async function loadHooks(context: RenderContext) {
  return new (await import('./hooks/GlslHookBuilder')).GlslHookBuilder(context, new AssetRef(context.assets))
}

/**
 * The material of a plant that is lit per vertex, compiled with only what its options need. With `isShadow`, it is the
 * matching depth material.
 */
export class PlantShader extends ShaderMaterial {
  constructor(own: PlantShaderParts, materialOptions: MaterialOptions, context: RenderContext, isShadow = false) {
    const parts = hooksOf(materialOptions)?.extendParts(own) ?? own
    const lighting = isShadow ? 'unlit' : materialOptions.lighting
    const isBlended = materialOptions.alphaBlend && !isShadow
    const isOverdraw = context.environment.showsOverdraw && !isShadow
    const lights = lighting === 'dynamic'
    super({
      name: `Sward ${parts.name}`,
      defines: {
        ...parts.defines,
        CUTOUT: parts.cutoff > 0,
        BLEND: isBlended,
        SHADOW_PASS: isShadow,
        OVERDRAW: isOverdraw,
      },
      uniforms: {
        ...UniformsUtils.merge(lights ? [UniformsLib.lights, UniformsLib.fog] : [UniformsLib.fog]),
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
      lights,
      fog: !isShadow,
      clipping: true,
      // `scene.overrideMaterial` would lose the wind and the cut-outs, and would read the packed vertices as positions.
      allowOverride: false,
    })
    const shared = webglOf(context).shaders
    shared.shadowSpace.moveUniforms(this.uniforms)
    this.onBeforeRender = beforePlantDraw(this, context, parts.cutoff > 0 && !this.transparent)
    if (isOverdraw) this.blending = AdditiveBlending
    if (parts.toneMapsPerVertex) this.onBeforeCompile = moveOutputToVertices
    patchMaterial(this, {
      key: parts.name,
      uniforms: {},
      vertex: { common: ENVIRONMENT_INCLUDE },
      fragment: { common: FRAGMENT_INCLUDE },
      shared,
    })
  }
}
