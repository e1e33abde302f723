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
import type { PlantModel } from '../../../species/PlantModel'
import { beforePlantDraw } from '../../../backends/webgl/beforePlantDraw'
import type { RenderContext } from '../../../engine/RenderContext'
import environmentGlsl from '../../../backends/webgl/chunks/environment.glsl?raw'
import overrideGlsl from '../../../backends/webgl/chunks/override.glsl?raw'
import shadeGlsl from '../../../backends/webgl/chunks/shade.glsl?raw'
import turfGlsl from '../../../backends/webgl/chunks/turf.glsl?raw'
import type { MaterialOptions } from '../../../engine/plants/MaterialOptions'
import { MATTE_LIGHT, patchMaterial, type Insertions } from '../../../backends/webgl/patchMaterial'
import { PlantShader } from '../../../backends/webgl/PlantShader'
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

export interface Finish {
  source: Material
  model: PlantModel
  pass: MaterialOptions
}

const vertex: Insertions = {
  common: [environmentGlsl, bendGlsl, vertexGlsl].join('\n'),
  begin_vertex: 'transformed = movePlantVertex(transformed);',
}

/** `clone` leaves out hooks and custom defines. */
function copyOf(source: Material): Material {
  const copy = source.clone()
  const key = source.customProgramCacheKey()
  copy.onBeforeCompile = source.onBeforeCompile
  copy.customProgramCacheKey = () => key
  if (source.defines) copy.defines = { ...source.defines }
  return copy
}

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

/** A blended leaf would otherwise cast the shadow of its whole card. */
export function cutoffOf({ alphaTest, transparent, opacity }: Material): number {
  return alphaTest > 0 ? alphaTest : transparent && opacity === 1 ? 0.1 : 0
}

export function isTwoSided({ source, pass }: Finish): boolean {
  return pass.doubleSided ?? source.side !== FrontSide
}

/** A copy of the plant's own material that moves in the wind, and shadow materials that move with it. */
export function extendMaterial(finish: Finish, field: RenderContext): PlantMaterials {
  const { source, model, pass } = finish
  const uniforms = { ...field.uniforms, plantTranslucency: new Uniform(model.translucency) }
  const main = patchMaterial(copyOf(source), {
    key: `plant ${model.volumeNormals}`,
    uniforms,
    vertex,
    fragment: { ...fragmentOf(finish), dithering_fragment: overrideOf(source) },
    shadowSpace: field.shadowSpace,
  })
  // An override would lose the wind and the cut-outs.
  main.allowOverride = false
  main.forceSinglePass = true
  if (pass.doubleSided !== undefined) main.side = pass.doubleSided ? DoubleSide : FrontSide
  main.alphaTest = cutoffOf(source)
  main.onBeforeRender = beforePlantDraw(main, field, main.alphaTest > 0 && !main.transparent)
  const shadow = { key: 'plant shadow', uniforms, vertex }
  const materials = {
    main,
    depth: patchMaterial(new MeshDepthMaterial(), shadow),
    distance: patchMaterial(new MeshDistanceMaterial(), shadow),
  }
  for (const material of Object.values(materials)) field.adopt(material)
  return materials
}

/** The plant's texture and vertex colours alone, lit per vertex or not at all. With `shapes`, vertices come from there. */
export function createLeafMaterials(
  finish: Finish,
  field: RenderContext,
  shapes?: Uniform<Texture | null>,
): PlantMaterials {
  const { map = null, alphaMap = null, vertexColors, transparent } = finish.source as MeshStandardMaterial
  const picture = map ?? alphaMap
  picture?.updateMatrix()
  const parts = {
    name: 'leaves',
    vertex: [bendGlsl, leafVertex].join('\n'),
    fragment: leafFragment,
    defines: { PULLED: shapes !== undefined, LEAF_MAP: map !== null, LEAF_ALPHA_MAP: alphaMap !== null },
    uniforms: {
      shapeMap: shapes ?? new Uniform(null),
      leafMap: new Uniform(map),
      leafAlphaMap: new Uniform(alphaMap),
      leafMapTransform: new Uniform(picture?.matrix ?? new Matrix3()),
      plantTranslucency: new Uniform(finish.model.translucency),
    },
    cutoff: picture ? (transparent ? 0.5 : finish.source.alphaTest) : 0,
  }
  const pass = { ...finish.pass, doubleSided: isTwoSided(finish) }
  const main = new PlantShader(parts, pass, field)
  main.vertexColors = vertexColors && !shapes
  const depth = new PlantShader(parts, pass, field, true)
  return { main, depth, distance: depth }
}
