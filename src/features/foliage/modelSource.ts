import type { Object3D, Texture } from 'three'
import type { CompletePlant } from '../../core/description/defaults'
import type { FoliageProps } from '../../core/description/types'
import type { ReadTexels } from '../../species/levels/Texels'
import { loadSpecies } from '../../species/loadSpecies'
import type { PlantModel } from '../../species/PlantModel'

export type Foliage = CompletePlant<FoliageProps<Object3D, Texture>>

/** Returns the distance in metres from the model's origin to its furthest vertex. */
export function radiusOf(model: PlantModel): number {
  let radius = 1e-3
  for (const { geometry } of model.variants.flatMap((variant) => variant.levels[0])) {
    const { position } = geometry.attributes
    for (let index = 0; index < position.count; index++) {
      radius = Math.max(radius, Math.hypot(position.getX(index), position.getY(index), position.getZ(index)))
    }
  }
  return radius
}

export function checkSource({ name, type, src, model, shape, map, variants, lods }: Foliage): void {
  const problem = (text: string) => new Error(`Sward: the plant "${name}" ${text}.`)
  if (!type && !src && !model && !shape) throw problem('has nothing to draw. Give it a type, a src, a model or a shape')
  if (map && !shape) throw problem('has a map, which only a shape uses. Remove it')
  if ((type || shape) && (lods || variants?.some((variant) => typeof variant !== 'number'))) {
    throw problem('has no nodes to name. Remove lods, and give variants as weights')
  }
}

export async function buildModel(
  props: Foliage,
  object: Object3D | undefined,
  map: Texture | undefined,
  loadTexelReader: () => Promise<ReadTexels>,
): Promise<PlantModel> {
  const { name, type, shape } = props
  const label = `Sward: the plant "${name}"`
  if (type) return loadSpecies(type)
  if (shape) return (await import('../../species/fromShape')).plantModelFromShape(shape, map, label)
  const [{ ownModel }, readTexels] = await Promise.all([import('./ownModel'), loadTexelReader()])
  return ownModel(props, object!, label, readTexels)
}
