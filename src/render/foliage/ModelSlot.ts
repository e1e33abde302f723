import type { Object3D } from 'three'
import type { CompletePlant } from '../../core/description/defaults'
import type { FoliageProps } from '../../core/description/types'
import { loadSpecies } from '../../species/loadSpecies'
import type { PlantModel } from '../../species/PlantModel'
import { sameData } from '../../streaming/sameData'

export interface ModelEvents {
  onModel(model: PlantModel): void
  onError(error: unknown): void
}

async function buildModel(
  { name, type, model, variants, lods, wind }: CompletePlant<FoliageProps>,
  file: Object3D | undefined,
): Promise<PlantModel> {
  const label = `Sward: the plant "${name}"`
  if (type) {
    if (lods || variants?.some((variant) => typeof variant !== 'number')) {
      throw new Error(`${label} is built in, so it has no nodes to name. Remove lods, and give variants as weights.`)
    }
    return loadSpecies(type)
  }
  if (variants?.some((variant) => typeof variant === 'number')) {
    throw new Error(
      `${label} has variants that are bare weights. Name the model's nodes: [{ node: 'Tall', weight: 2 }].`,
    )
  }
  const { plantModelFromObject } = await import('../../species/fromObject')
  const nodes = variants as Exclude<NonNullable<typeof variants>[number], number>[] | undefined
  return plantModelFromObject(file ?? (model as Object3D), { variants: nodes, lods, bendBy: wind?.by, label })
}

/** Builds a plant's model whenever what it is made from changes. The old one is drawn until then. */
export class ModelSlot {
  isLoading = true
  private recipe: unknown

  constructor(private readonly events: ModelEvents) {}

  /** `file` is the scene of the plant's `src`, once that has loaded. */
  set(props: CompletePlant<FoliageProps>, file: Object3D | undefined): void {
    const { name, type, src, model, variants, lods, wind } = props
    if (!type && !src && !model)
      throw new Error(`Sward: the plant "${name}" has nothing to draw. Give it a type, a src or a model.`)
    const recipe = [
      type,
      src,
      file,
      model,
      lods,
      wind?.by,
      variants?.map((entry) => (typeof entry === 'number' ? 0 : entry)),
    ]
    if (sameData(recipe, this.recipe)) return
    this.recipe = recipe
    this.isLoading = true
    if (src && !file) return
    buildModel(props, file)
      .then((built) => {
        if (this.recipe !== recipe) return built.dispose()
        this.isLoading = false
        this.events.onModel(built)
      })
      .catch((error) => this.recipe === recipe && this.events.onError(error))
  }

  dispose(): void {
    this.recipe = undefined
  }
}
