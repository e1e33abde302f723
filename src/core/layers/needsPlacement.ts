import type { LandscapeDescription, PlantDescription, Rule } from '../description/types'

const hasOptionalTerm = ({ rule }: { rule?: Rule }) =>
  Boolean(rule && (rule.heightFrom ?? rule.aspect ?? rule.curvature ?? rule.canopy ?? rule.near))

const isAlong = ({ population }: PlantDescription) => typeof population === 'object' && population.technique === 'along'

/** Whether anything is placed by the landform, by other plants or along a path. The code for those is optional. */
export function needsPlacement({ layers = [] }: LandscapeDescription): boolean {
  const plants = layers.flatMap((layer) => layer.plants ?? [])
  return [...layers, ...plants].some(hasOptionalTerm) || plants.some(isAlong)
}
