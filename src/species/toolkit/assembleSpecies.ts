import { DoubleSide, MeshStandardMaterial, type MeshStandardMaterialParameters } from 'three'
import { createRandom } from '../../core/hash'
import type { PlantModel } from '../PlantModel'
import { stitchSheets, times, type Sheet } from './sheets'

/** Returns a random number between two bounds. The sequence is seeded, so it is the same on every run. */
export type Between = (min: number, max: number) => number

export interface SpeciesRecipe {
  variants: number
  translucency: number
  /**
   * Overrides the default material, which is a double-sided cut-out with vertex colours. The model owns the textures.
   */
  material: MeshStandardMaterialParameters
  /** Level 0 is the finest. Every level of a variant gets the same random stream, and so grows the same plant. */
  grow(between: Between, level: number, variant: number): Sheet[]
}

const LEVELS = 3

export function createBetween(seed: number): Between {
  const random = createRandom(seed)
  return (min, max) => min + (max - min) * random()
}

/** Builds every variant of a small plant at three levels of detail, with one material. */
export function assembleSpecies(name: string, recipe: SpeciesRecipe): PlantModel {
  const material = new MeshStandardMaterial({
    name,
    side: DoubleSide,
    alphaTest: 0.5,
    vertexColors: true,
    roughness: 0.85,
    ...recipe.material,
  })
  const variants = times(recipe.variants, (variant) => ({
    levels: times(LEVELS, (level) => [
      { geometry: stitchSheets(recipe.grow(createBetween(variant + 1), level, variant)), material },
    ]),
  }))
  return {
    variants,
    translucency: recipe.translucency,
    map: material.map,
    volumeNormals: material.side === DoubleSide,
    dispose() {
      for (const { geometry } of variants.flatMap(({ levels }) => levels.flat())) geometry.dispose()
      material.map?.dispose()
      material.normalMap?.dispose()
      material.dispose()
    },
  }
}
