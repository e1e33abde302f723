import type { Object3D } from 'three'
import type { FoliageProps } from '../../core/description/types'
import { plantModelFromObject } from '../../species/fromObject'
import type { PlantModel } from '../../species/PlantModel'

/** Converts a user's object to a plant model, and throws if it has a material that the wind cannot bend. */
export function ownModel({ variants, lods, wind }: FoliageProps, object: Object3D, label: string): PlantModel {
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
  return model
}
