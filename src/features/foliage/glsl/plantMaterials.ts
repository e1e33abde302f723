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
import type { PlantModel, PlantPart } from '../../../species/PlantModel'
import { beforePlantDraw } from '../../../backends/webgl/beforePlantDraw'
import type { RenderContext } from '../../../engine/RenderContext'
import environmentGlsl from '../../../backends/webgl/chunks/environment.glsl?raw'
import overrideGlsl from '../../../backends/webgl/chunks/override.glsl?raw'
import shadeGlsl from '../../../backends/webgl/chunks/shade.glsl?raw'
import turfGlsl from '../../../backends/webgl/chunks/turf.glsl?raw'
import type { MaterialOptions } from '../../../engine/plants/MaterialOptions'
import { MATTE_LIGHT, patchMaterial, type Insertions } from '../../../backends/webgl/patchMaterial'
import { PlantShader } from '../../../backends/webgl/PlantShader'
import type { UserMaterial } from './UserMaterial'
import bendGlsl from './bend.glsl?raw'
import leafFragment from './leaf.frag.glsl?raw'
import leafVertex from './leaf.vert.glsl?raw'
import fragmentGlsl from './plant.frag.glsl?raw'
import vertexGlsl from './plant.vert.glsl?raw'
import translucentLightGlsl from './translucentLight.glsl?raw'

export interface PlantMaterials {
  main: Material
  depth: Material
  distance: Material
}

/** A model as the renderer holds it. */
export interface FoliageModel extends PlantModel {
  /** For a user's model, whose materials need more than the built-in ones do. The code for them loads with it. */
  userMaterials?: UserMaterial[]
}

export interface Finish {
  part: PlantPart
  source: Material
  model: FoliageModel
  pass: MaterialOptions
}

const vertex: Insertions = {
  common: [environmentGlsl, bendGlsl, vertexGlsl].join('\n'),
  begin_vertex: 'transformed = movePlantVertex(transformed);',
}

const userMaterialOf = ({ model, source }: Finish) => model.userMaterials?.find((user) => user.source === source)

function fragmentOf({ source, model }: Finish): Insertions {
  const common = [turfGlsl, shadeGlsl, overrideGlsl, fragmentGlsl].join('\n')
  const tint = 'setShade(vPlantShade.x, vPlantShade.y); diffuseColor.rgb *= vPlantTint'
  // The other materials' lights are not extended, so shade darkens their colour instead.
  if (!('isMeshStandardMaterial' in source)) return { common, color_fragment: `${tint} * (0.4 + 0.6 * sunShare);` }
  const fragment = { common, color_fragment: `${tint};` }
  if (!model.volumeNormals) return { ...fragment, lights_physical_pars_fragment: translucentLightGlsl }
  return {
    ...fragment,
    lights_physical_pars_fragment: MATTE_LIGHT,
    normal_fragment_begin: 'normal = normalize(vNormal);',
  }
}

function overrideOf(source: Material): string {
  const normal = 'isMeshBasicMaterial' in source ? 'viewMatrix[1].xyz' : 'normal'
  return `#ifdef OVERRIDE\ngl_FragColor = overrideOutput(${normal});\n#endif`
}

/** The alpha below which a leaf's texture is cut away. A blended texture is cut where it is half clear. */
export function cutoffOf(source: Material): number {
  const { alphaTest, transparent, map, alphaMap } = source as MeshStandardMaterial
  return map || alphaMap ? Math.max(alphaTest, transparent ? 0.5 : 0) : 0
}

export function isTwoSided({ source, pass }: Finish): boolean {
  return pass.doubleSided ?? source.side !== FrontSide
}

/** What tells the materials that `extendMaterial` makes apart, besides their options. */
export function extendedMaterialKey(finish: Finish): unknown {
  return userMaterialOf(finish)?.keyFor(finish.part) ?? finish.source.uuid
}

/** The plant's own material, made to move in the wind, and shadow materials that move with it. */
export function extendMaterial(finish: Finish, field: RenderContext): PlantMaterials {
  const { source, model, pass } = finish
  const user = userMaterialOf(finish)
  const uniforms = { ...field.uniforms, ...user?.cover.uniforms, plantTranslucency: new Uniform(model.translucency) }
  const main = patchMaterial(user?.derive(finish.part) ?? source.clone(), {
    key: () => `plant ${model.volumeNormals} ${user?.programKey()}`,
    uniforms,
    vertex,
    fragment: { ...fragmentOf(finish), ...user?.fragment, dithering_fragment: overrideOf(source) },
    shadowSpace: field.shadowSpace,
  })
  // An override would lose the wind and the cut-outs.
  main.allowOverride = false
  main.forceSinglePass = true
  if (pass.doubleSided !== undefined) main.side = pass.doubleSided ? DoubleSide : FrontSide
  main.onBeforeRender = beforePlantDraw(main, field, main.alphaTest > 0)
  const shadow = { key: `plant shadow ${Boolean(user)}`, uniforms, vertex, fragment: user?.fragment }
  const materials = {
    main,
    depth: patchMaterial(new MeshDepthMaterial(), shadow),
    distance: patchMaterial(new MeshDistanceMaterial(), shadow),
  }
  for (const material of Object.values(materials)) field.adopt(material)
  user?.follow(materials, field)
  return materials
}

/** The plant's texture and vertex colours alone, lit per vertex or not at all. With `shapes`, vertices come from there. */
export function createLeafMaterials(
  finish: Finish,
  field: RenderContext,
  shapes?: Uniform<Texture | null>,
): PlantMaterials {
  const { map = null, alphaMap = null, vertexColors } = finish.source as MeshStandardMaterial
  const picture = map ?? alphaMap
  // Blending shows a texture's alpha as it is.
  const cover = finish.pass.alphaBlend ? undefined : userMaterialOf(finish)?.cover
  const parts = {
    name: 'leaves',
    vertex: [bendGlsl, leafVertex].join('\n'),
    fragment: [cover?.glsl, leafFragment].join('\n'),
    defines: {
      PULLED: shapes !== undefined,
      LEAF_MAP: map !== null,
      LEAF_ALPHA_MAP: alphaMap !== null,
      HOLDS_COVER: Boolean(cover && picture),
    },
    uniforms: {
      ...cover?.uniforms,
      shapeMap: shapes ?? new Uniform(null),
      leafMap: new Uniform(map),
      leafAlphaMap: new Uniform(alphaMap),
      leafMapTransform: new Uniform(picture?.matrix ?? new Matrix3()),
      plantTranslucency: new Uniform(finish.model.translucency),
    },
    cutoff: cutoffOf(finish.source),
  }
  const pass = { ...finish.pass, doubleSided: isTwoSided(finish) }
  const main = new PlantShader(parts, pass, field)
  main.vertexColors = vertexColors && !shapes
  const depth = new PlantShader(parts, pass, field, true)
  return { main, depth, distance: depth }
}
