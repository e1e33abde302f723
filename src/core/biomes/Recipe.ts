import type { FoliageProps, LayerDescription, PlantDescription } from '../description/types'

export type Named<Part> = Part & { name: string }

export type Foliage = Named<FoliageProps>

/** Metres above the foot of the ground. */
export interface Lines {
  treeLine: number
  snowLine: number
}

/** What one biome is made of. */
export interface Recipe {
  plants: Named<PlantDescription>[]
  /** The layers that colour its ground, from the bottom up. Plants that they should hide are named in `hides`. */
  grounds: Named<LayerDescription>[]
}

export interface Biome {
  lines: Lines
  compose(lines: Lines): Recipe
}
