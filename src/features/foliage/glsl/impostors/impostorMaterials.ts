import { ShaderChunk, Uniform, Vector2, type IUniform, type Texture } from 'three'
import { glslOf } from '../../../../backends/glsl/GlslBackend'
import { createPlantMaterial } from '../../../../backends/glsl/plantMaterial'
import type { PlantShaderParts } from '../../../../backends/glsl/PlantShaderParts'
import type { RenderContext } from '../../../../engine/RenderContext'
import { FarTrees } from '../../far/FarTrees'
import { IMPOSTOR_CUTOFF } from '../../far/frameMipmaps'
import type { ImpostorBackend, ImpostorMaterial, ImpostorMaterials } from '../../far/ImpostorBackend'
import type { DrawnRuns } from '../../far/RunList'
import type { FoliagePlantLayer } from '../../FoliagePlantLayer'
import crossFadeGlsl from '../crossFade.glsl?raw'
import coarseFragmentGlsl from './coarseMesh.frag.glsl?raw'
import coarseVertexGlsl from './coarseMesh.vert.glsl?raw'
import crownLightGlsl from './crownLight.glsl?raw'
import framesGlsl from './frames.glsl?raw'
import fragmentGlsl from './impostor.frag.glsl?raw'
import vertexGlsl from './impostor.vert.glsl?raw'
import { isPlainMaterial } from './isPlainMaterial'
import rankCutGlsl from './rankCut.glsl?raw'
import { StripBaker } from './StripBaker'
import sumLightsGlsl from './sumLights.glsl?raw'
import treeRecordGlsl from './treeRecord.glsl?raw'
import varyingsGlsl from './varyings.glsl?raw'

const HAS_SUN_LIGHTS = ShaderChunk.lights_pars_begin.includes('sunLights')
const UNIFORMS_CHANGED = { uniformsNeedUpdate: true }
const vertex = [varyingsGlsl, treeRecordGlsl, framesGlsl, crownLightGlsl, sumLightsGlsl, rankCutGlsl, vertexGlsl].join(
  '\n',
)
const fragment = [varyingsGlsl, crossFadeGlsl, crownLightGlsl, fragmentGlsl].join('\n')

function createMaterials(
  layer: FoliagePlantLayer,
  uniforms: Record<string, IUniform>,
  context: RenderContext,
): ImpostorMaterials {
  const sources = layer.model!.variants[0].levels[0].map(({ material }) => material)
  const isUnlit = sources.every(({ type }) => /Basic|Matcap/.test(type))
  const lighting = isUnlit ? 'unlit' : layer.materialOptions.lighting
  const materialOptions = { ...layer.materialOptions, lighting, doubleSided: true } as const

  function create(kind: keyof ImpostorMaterials): ImpostorMaterial {
    const treeRuns = new Uniform<Texture | null>(null)
    const treeRunSizes = new Uniform(new Vector2(1, 1))
    const defines = {
      NEAR_IMPOSTOR: kind === 'near',
      SUMS_LIGHTS: kind !== 'depth' && lighting === 'dynamic',
      HAS_SUN_LIGHTS,
    }
    const parts = { name: 'impostors', vertex, fragment, defines, cutoff: IMPOSTOR_CUTOFF }
    const own = { ...parts, uniforms: { ...uniforms, treeRuns, treeRunSizes } }
    const material = createPlantMaterial(own, materialOptions, context, kind === 'depth')
    material.toneMapped = sources.some(({ toneMapped }) => toneMapped)
    const setRuns = (runs: DrawnRuns | undefined) => {
      treeRuns.value = runs?.texture ?? null
      if (runs) treeRunSizes.value.set(runs.treesPerRun, runs.treesPerInstance)
      Object.assign(material, UNIFORMS_CHANGED)
    }
    return Object.assign(material, { setRuns })
  }
  return { near: create('near'), far: create('far'), depth: create('depth') }
}

export interface GlslImpostors extends ImpostorBackend {
  /** Gives the shader of vertex-lit leaves the lighting of a tree's impostors. */
  extendLeaves(parts: PlantShaderParts, trees: FarTrees): PlantShaderParts
}

function extendLeaves(parts: PlantShaderParts, { uniforms, layer }: FarTrees): PlantShaderParts {
  const { treeLight, treeOutlines } = uniforms
  return {
    ...parts,
    vertex: [crownLightGlsl, sumLightsGlsl, coarseVertexGlsl, parts.vertex].join('\n'),
    fragment: [parts.fragment, coarseFragmentGlsl].join('\n'),
    defines: { ...parts.defines, SUMS_LIGHTS: true, FACE_NORMALS: !layer.model!.volumeNormals, HAS_SUN_LIGHTS },
    uniforms: { ...parts.uniforms, treeLight, treeOutlines },
  }
}

/** Creates a plant's far trees, with materials from GLSL. */
export function createFarTrees(layer: FoliagePlantLayer, context: RenderContext): FarTrees {
  const backend: GlslImpostors = {
    extendLeaves,
    isPlainMaterial,
    createBaker: (model, width, height, options) => new StripBaker(glslOf(context), model, width, height, options),
    createMaterials: (plant, uniforms) => createMaterials(plant, uniforms, context),
  }
  return new FarTrees(layer, context, backend)
}
