import type { Material, Object3D } from 'three'
import type { FoliageProps } from '../../core/description/types'
import { plantModelFromObject } from '../../species/fromObject'
import type { ReadTexels } from '../../species/levels/Texels'
import { withLevels } from '../../species/levels/withLevels'
import type { PlantModel } from '../../species/PlantModel'

const KINDS = ['Standard', 'Physical', 'Basic', 'Lambert', 'Phong', 'Toon', 'Matcap']

/** Names what keeps the wind out of a material's shader, if anything does. */
function obstacleIn(material: Material & { vertexNode?: object; fragmentNode?: object }): string | undefined {
  // A subclass of a node material has a type of its own, and keeps the flags.
  const isKind = (kind: string) => material.type === `Mesh${kind}Material` || `isMesh${kind}NodeMaterial` in material
  if (!KINDS.some(isKind)) return material.type
  const node = (['vertexNode', 'fragmentNode'] as const).find((name) => material[name])
  return node && `${material.type} with a ${node}`
}

/** Converts a user's object to a plant model, and throws if it has a material that the wind cannot bend. */
export function ownModel(
  { variants, lods, wind, alphaBlend }: FoliageProps,
  object: Object3D,
  label: string,
  readTexels: ReadTexels,
): Promise<PlantModel> {
  if (variants?.some((variant) => typeof variant === 'number')) {
    throw new Error(
      `${label} has variants that are bare weights. Name the model's nodes: [{ node: 'Tall', weight: 2 }].`,
    )
  }
  const nodes = variants as Exclude<NonNullable<typeof variants>[number], number>[] | undefined
  const model = plantModelFromObject(object, { variants: nodes, lods, bendBy: wind?.by, label })
  const parts = model.variants.flatMap(({ levels }) => levels.flat())
  for (const { material } of parts) {
    const obstacle = obstacleIn(material)
    if (!obstacle) continue
    throw new Error(
      `${label} has a ${obstacle}, which cannot be bent by the wind. Use one of three's mesh materials, or <Scatter>.`,
    )
  }
  // Blended plants are sorted within one draw, so they can use only one level.
  return withLevels(model, { readTexels, addsLevels: !alphaBlend && !lods?.length, addsWind: wind?.by !== 'color' })
}
