import { Color, Uniform, Vector3, Vector4, type MeshStandardMaterial, type Texture } from 'three'
import { spanOf } from '../../../core/planting/traits'
import { sampleGradient } from '../../../engine/plants/colors'
import type { PlantPart } from '../../../species/PlantModel'
import type { TreeParts } from './TreeParts'

/** A record holds one of this many places along the gradient of the plant's `tint`. */
const TONES = 16
/** Meshes know the outlines of this many variants. Further ones take those of the first. */
const OUTLINES = 16

/** The uniforms of one plant's impostors. The shaders describe them. */
export function createImpostorUniforms(treeRecords: Uniform<Texture | null>) {
  return {
    treeRecords,
    impostorAlbedo: new Uniform<Texture | null>(null),
    impostorSurface: new Uniform<Texture | null>(null),
    impostorBare: new Uniform<Texture | null>(null),
    impostorTable: new Uniform<Texture | null>(null),
    treeModel: new Uniform(new Vector4()),
    treeLevels: new Uniform(new Vector4()),
    treeThinning: new Uniform(new Vector4()),
    treeLight: new Uniform(new Vector4()),
    treeEmissive: new Uniform(new Vector3()),
    treeOutlines: new Uniform(new Float32Array(3 * OUTLINES)),
    treeTints: new Uniform(new Float32Array(3 * TONES)),
  }
}

/** The mean of a value over the parts' materials, weighted by their numbers of vertices. */
function meanOver(parts: PlantPart[], read: (material: MeshStandardMaterial) => number): number {
  const sumOf = (valueOf: typeof read) =>
    parts.reduce(
      (sum, { geometry, material }) =>
        sum + geometry.attributes.position.count * valueOf(material as MeshStandardMaterial),
      0,
    )
  return sumOf(read) / sumOf(() => 1)
}

/** Sets the uniforms that follow from the plant's props and model. */
export function setImpostorUniforms(
  uniforms: ReturnType<typeof createImpostorUniforms>,
  { layer, detail, tree }: TreeParts,
): void {
  const { model, props, tints, materialOptions } = layer
  const [least, most] = spanOf(tree.planting.plan.traits.bend)
  uniforms.treeModel.value.set(layer.radius, props.modelScale ?? 1, (least + most) / 2, detail.closedDensity)
  uniforms.treeLevels.value.set(detail.meshEnd, detail.casterEnd, detail.detailEnd, tree.thinning.reach)

  const parts = model!.variants[0].levels[0]
  const standard = meanOver(parts, (material) => Number('isMeshStandardMaterial' in material))
  const shadesItself = materialOptions.castShadow && materialOptions.receiveShadow && model!.translucency > 0
  const wrap = model!.volumeNormals ? 0.4 : 0
  uniforms.treeLight.value.set(model!.translucency * standard, wrap, wrap ? 0 : standard, Number(shadesItself))
  const [red, green, blue] = (['r', 'g', 'b'] as const).map((part) =>
    meanOver(parts, ({ emissive, emissiveIntensity, emissiveMap }) =>
      emissive && !emissiveMap ? emissive[part] * emissiveIntensity : 0,
    ),
  )
  uniforms.treeEmissive.value.set(red, green, blue)

  for (let variant = 0; variant < OUTLINES; variant++) {
    const { radius, halfHeight, middle } = detail.outlines[variant % detail.outlines.length]
    uniforms.treeOutlines.value.set([radius, halfHeight, middle], 3 * variant)
  }

  const color = new Color()
  for (let tone = 0; tone < TONES; tone++)
    sampleGradient(tints, tone / (TONES - 1), color).toArray(uniforms.treeTints.value, 3 * tone)
}
