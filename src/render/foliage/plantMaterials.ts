import { DoubleSide, MeshDepthMaterial, MeshDistanceMaterial, Uniform, type IUniform, type Material } from 'three'
import type { PlantModel } from '../../species/PlantModel'
import fieldGlsl from '../glsl/field.glsl?raw'
import tintGlsl from '../glsl/tint.glsl?raw'
import turfGlsl from '../glsl/turf.glsl?raw'
import { MATTE_LIGHT, patchMaterial, type Insertions } from '../patchMaterial'
import fragmentGlsl from './plant.frag.glsl?raw'
import vertexGlsl from './plant.vert.glsl?raw'
import translucentLightGlsl from './translucentLight.glsl?raw'

export interface PlantMaterials {
  main: Material
  depth: Material
  distance: Material
}

const vertex: Insertions = {
  common: [fieldGlsl, tintGlsl, vertexGlsl].join('\n'),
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

function fragmentOf(source: Material, model: PlantModel): Insertions {
  const fragment: Insertions = {
    common: [turfGlsl, fragmentGlsl].join('\n'),
    color_fragment: 'diffuseColor.rgb *= vPlantTint;',
  }
  if (!('isMeshStandardMaterial' in source)) return fragment
  if (model.volumeNormals) {
    return {
      ...fragment,
      lights_physical_pars_fragment: MATTE_LIGHT,
      normal_fragment_begin: 'normal = normalize(vNormal);',
    }
  }
  return model.translucency > 0 ? { ...fragment, lights_physical_pars_fragment: translucentLightGlsl } : fragment
}

/** A copy of the material that moves in the wind, and shadow materials that move with it. */
export function createPlantMaterials(
  source: Material,
  model: PlantModel,
  shared: Record<string, IUniform>,
  owner: string,
): PlantMaterials {
  if (!/^Mesh(Standard|Physical|Basic|Lambert|Phong|Toon|Matcap)Material$/.test(source.type)) {
    throw new Error(
      `Sward: the model of "${owner}" has a ${source.type}, which cannot be bent by the wind. Use one of three's mesh materials, or <Scatter>.`,
    )
  }
  const uniforms = { ...shared, plantTranslucency: new Uniform(model.translucency) }
  const fragment = fragmentOf(source, model)
  const main = patchMaterial(copyOf(source), {
    key: `plant ${model.volumeNormals} ${model.translucency > 0}`,
    uniforms,
    vertex,
    fragment,
  })
  // An override would lose the wind and the cut-outs.
  main.allowOverride = false
  if (main.side === DoubleSide) main.forceSinglePass = true
  // A blended leaf would otherwise cast the shadow of its whole card.
  if (main.transparent && main.alphaTest === 0 && main.opacity === 1) main.alphaTest = 0.1
  const shadow = { key: 'plant shadow', uniforms, vertex }
  return {
    main,
    depth: patchMaterial(new MeshDepthMaterial(), shadow),
    distance: patchMaterial(new MeshDistanceMaterial(), shadow),
  }
}
