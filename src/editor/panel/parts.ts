import type { NamedLayer } from '../../core/description/names'
import type { Target } from '../work/Draft'

/** A layer or a plant, as a list offers it. */
export interface Part {
  label: string
  target: Target
  layer: NamedLayer
  plant?: NamedLayer['plants'][number]
}

/** The plants first. A label is unique, since it ends with its kind. */
export function partsOf(layers: readonly NamedLayer[]): Part[] {
  const part = (kind: Target['kind'], name: string) => ({ label: `${name} (${kind})`, target: { kind, name } })
  return [
    ...layers.flatMap((layer) => layer.plants.map((plant) => ({ ...part('plant', plant.name), layer, plant }))),
    ...layers.map((layer) => ({ ...part('layer', layer.name), layer })),
  ]
}
