import { DoubleSide, MeshStandardMaterial, type MeshStandardMaterialParameters } from 'three'
import { createRandom } from '../../core/hash'
import type { PlantModel, PlantVariant } from '../PlantModel'
import { runInSlices, type Steps } from '../runInSlices'
import { stitchSheets, type Sheet } from './sheets'
import { cutoutMipmaps, textureFromMipmaps, type Bitmap } from './textures'

/** Returns a random number between two bounds. The sequence is seeded, so it is the same on every run. */
export type Between = (min: number, max: number) => number

export interface SpeciesRecipe {
  variants: number
  translucency: number
  /**
   * Overrides the default material, which is a double-sided cut-out with vertex colours. The model owns the textures.
   */
  material?: MeshStandardMaterialParameters
  /** Paints the cut-out's picture. */
  paint?(): Bitmap
  /** Level 0 is the finest. Every level of a variant gets the same random stream, and so grows the same plant. */
  grow(between: Between, level: number, variant: number): Sheet[]
}

const LEVELS = 3

export function createBetween(seed: number): Between {
  const random = createRandom(seed)
  return (min, max) => min + (max - min) * random()
}

/** Builds every variant of a small plant at three levels of detail, with one material. */
export function assembleSpecies(name: string, recipe: SpeciesRecipe): Promise<PlantModel> {
  return runInSlices(assemble(name, recipe))
}

function* assemble(name: string, recipe: SpeciesRecipe): Steps<PlantModel> {
  const picture = recipe.paint?.()
  yield
  const map = picture ? textureFromMipmaps(yield* cutoutMipmaps(picture)) : null
  const material = new MeshStandardMaterial({
    name,
    map,
    side: DoubleSide,
    alphaTest: 0.5,
    vertexColors: true,
    roughness: 0.85,
    ...recipe.material,
  })
  const variants: PlantVariant[] = []
  for (let variant = 0; variant < recipe.variants; variant++) {
    variants.push({ levels: [] })
    for (let level = 0; level < LEVELS; level++) {
      const geometry = stitchSheets(recipe.grow(createBetween(variant + 1), level, variant))
      variants[variant].levels.push([{ geometry, material }])
      yield
    }
  }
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
