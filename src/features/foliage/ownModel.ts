import type { Object3D } from 'three'
import type { FoliageProps } from '../../core/description/types'
import { plantModelFromObject } from '../../species/fromObject'
import type { ReadTexels } from '../../species/levels/Texels'
import { withLevels } from '../../species/levels/withLevels'
import type { PlantModel } from '../../species/PlantModel'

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
    if (/^Mesh(Standard|Physical|Basic|Lambert|Phong|Toon|Matcap)Material$/.test(material.type)) continue
    throw new Error(
      `${label} has a ${material.type}, which cannot be bent by the wind. Use one of three's mesh materials, or <Scatter>.`,
    )
  }
  // Blended plants are sorted within one draw, so they can use only one level.
  return withLevels(model, { readTexels, addsLevels: !alphaBlend && !lods?.length, addsWind: wind?.by !== 'color' })
}
