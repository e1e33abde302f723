import {
  DoubleSide,
  FrontSide,
  Matrix3,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  Uniform,
  type Material,
  type MeshStandardMaterial,
  type Texture,
} from 'three'
import { beforePlantDraw } from '../../../backends/glsl/beforePlantDraw'
import overrideGlsl from '../../../backends/glsl/chunks/override.glsl?raw'
import shadeGlsl from '../../../backends/glsl/chunks/shade.glsl?raw'
import turfGlsl from '../../../backends/glsl/chunks/turf.glsl?raw'
import { MATTE_LIGHT, type Insertions, type Patch } from '../../../backends/glsl/Patch'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import { createPlantMaterial, hooksOf } from '../../../backends/glsl/plantMaterial'
import { ENVIRONMENT_INCLUDE, FRAGMENT_INCLUDE } from '../../../backends/glsl/SharedShaders'
import type { RenderContext } from '../../../engine/RenderContext'
import type { FarTrees } from '../far/FarTrees'
import { cutoffOf, isTwoSided, userMaterialOf, type PartMaterialInput, type PlantMaterials } from '../FoliageMaterials'
import type { FoliageBackend } from '../FoliageRenderer'
import bendGlsl from './bend.glsl?raw'
import crossFadeGlsl from './crossFade.glsl?raw'
import type { GlslImpostors } from './impostors/impostorMaterials'
import leafFragment from './leaf.frag.glsl?raw'
import leafVertex from './leaf.vert.glsl?raw'
import leafColorGlsl from './leafColor.glsl?raw'
import fragmentGlsl from './plant.frag.glsl?raw'
import vertexGlsl from './plant.vert.glsl?raw'
import smoothCutoutGlsl from './smoothCutout.glsl?raw'
import translucentLightGlsl from './translucentLight.glsl?raw'
import type { UserMaterial } from './UserMaterial'

const vertex: Insertions = {
  common: [ENVIRONMENT_INCLUDE, bendGlsl, leafColorGlsl, vertexGlsl].join('\n'),
  begin_vertex: 'transformed = movePlantVertex(transformed);',
}

const SEASON = '\n#ifdef SEASON\nseasonPixel(diffuseColor);\n#endif'

const userOf = (input: PartMaterialInput) => userMaterialOf(input) as UserMaterial | undefined

function modelUniforms({ translucency, userMaterials }: PartMaterialInput['model']) {
  return { plantTranslucency: new Uniform(translucency), plantMixesWood: new Uniform(!userMaterials) }
}

function fragmentOf({ source, model }: PartMaterialInput): Insertions {
  const common = [FRAGMENT_INCLUDE, turfGlsl, shadeGlsl, overrideGlsl, crossFadeGlsl, fragmentGlsl].join('\n')
  const tint =
    'if (isFadedOut(vPlantFade)) discard; setShade(vPlantShade.x, vPlantShade.y); skyShare *= vPlantShade.z; diffuseColor.rgb *= vPlantTint.rgb;' +
    SEASON
  // Only a standard material's lighting is patched, so on the others, shade darkens the colour instead.
  if (!('isMeshStandardMaterial' in source))
    return { common, color_fragment: `${tint}\ndiffuseColor.rgb *= 0.4 + 0.6 * sunShare;` }
  const fragment = { common, color_fragment: tint }
  if (!model.volumeNormals)
    return {
      ...fragment,
      lights_physical_pars_fragment: translucentLightGlsl,
      aomap_fragment: 'reflectedLight.indirectDiffuse *= min(vPlantShade.z, 1.0);',
    }
  return {
    ...fragment,
    lights_physical_pars_fragment: MATTE_LIGHT,
    normal_fragment_begin: 'normal = normalize(vNormal);',
    'before alphatest_fragment': smoothCutoutGlsl,
  }
}

function overrideOf(source: Material): string {
  const normal = 'isMeshBasicMaterial' in source ? 'viewMatrix[1].xyz' : 'normal'
  return `#ifdef OVERRIDE\ngl_FragColor = overrideOutput(${normal});\n#endif`
}

function extendMaterial(input: PartMaterialInput, context: RenderContext): PlantMaterials {
  const shared = glslOf(context).shaders
  const { source, model, materialOptions } = input
  const user = userOf(input)
  const uniforms = { ...user?.cover.uniforms, ...modelUniforms(model), ...materialOptions.season?.uniforms }
  const extend = (material: Material, patch: Patch) =>
    glslOf(context).patch(material, hooksOf(materialOptions)?.extendPatch(patch) ?? patch)
  const own = user?.derive(input.part) ?? source.clone()
  // `scene.overrideMaterial` would lose the wind and the cut-outs, so the shader imitates it instead.
  own.allowOverride = false
  const main = extend(own, {
    key: () => `plant ${model.volumeNormals} ${user?.programKey()}`,
    uniforms,
    vertex,
    fragment: { ...fragmentOf(input), ...user?.fragment, dithering_fragment: overrideOf(source) },
    shared,
    onHookError: user?.fail,
  })
  main.forceSinglePass = true
  if (materialOptions.doubleSided !== undefined) main.side = materialOptions.doubleSided ? DoubleSide : FrontSide
  main.onBeforeRender = beforePlantDraw(main, context, main.alphaTest > 0)
  const fragment = { common: FRAGMENT_INCLUDE, alphamap_fragment: SEASON, ...user?.fragment }
  const shadow = { key: `plant shadow ${Boolean(user)}`, uniforms, vertex, fragment, shared }
  const materials = {
    main,
    depth: extend(new MeshDepthMaterial(), shadow),
    distance: extend(new MeshDistanceMaterial(), shadow),
  }
  user?.follow(materials, context)
  return materials
}

function createLeafMaterials(input: PartMaterialInput, context: RenderContext, shapes?: Texture): PlantMaterials {
  const { map = null, alphaMap = null, vertexColors } = input.source as MeshStandardMaterial
  const picture = map ?? alphaMap
  // Blended leaves use the texture's alpha as it is, so their coverage needs no correction.
  const cover = input.materialOptions.alphaBlend ? undefined : userOf(input)?.cover
  const parts = {
    name: 'leaves',
    vertex: [bendGlsl, leafColorGlsl, leafVertex].join('\n'),
    fragment: [cover?.glsl, crossFadeGlsl, leafFragment].join('\n'),
    defines: {
      PULLED: shapes !== undefined,
      LEAF_MAP: map !== null,
      LEAF_ALPHA_MAP: alphaMap !== null,
      HOLDS_COVER: Boolean(cover && picture) && cutoffOf(input.source) > 0,
    },
    uniforms: {
      ...cover?.uniforms,
      shapeMap: new Uniform(shapes ?? null),
      leafMap: new Uniform(map),
      leafAlphaMap: new Uniform(alphaMap),
      leafMapTransform: new Uniform(picture?.matrix ?? new Matrix3()),
      ...modelUniforms(input.model),
    },
    cutoff: cutoffOf(input.source),
  }
  const materialOptions = { ...input.materialOptions, doubleSided: isTwoSided(input) }
  const far = input.far as FarTrees | undefined
  const isCrown = far && materialOptions.lighting === 'dynamic' && !materialOptions.hooks
  const lit = isCrown ? (far.backend as GlslImpostors).extendLeaves(parts, far) : parts
  const main = createPlantMaterial(lit, materialOptions, context)
  main.vertexColors = vertexColors && !shapes
  const depth = createPlantMaterial(parts, materialOptions, context, true)
  return { main, depth, distance: depth }
}

/** Creates the foliage's materials from GLSL. */
export function foliageMaterials(context: RenderContext): FoliageBackend {
  return {
    followUserMaterials: async (model, name) =>
      (await import('./UserMaterial')).withUserMaterials(model, name, context),
    loadTexelReader: async () => (await import('./readTexels')).readTexels.bind(null, glslOf(context)),
    loadFarTrees: async (layer) => (await import('./impostors/impostorMaterials')).createFarTrees(layer, context),
    loadCanopy: async () => (await import('./canopyShaders')).createCanopy(context),
    loadHooks: () => glslOf(context).loadHooks(context),
    extend: (input) => extendMaterial(input, context),
    createLeaves: (input, shapes) => createLeafMaterials(input, context, shapes),
  }
}
