import { useState } from 'react'
import type { NamedLayer } from '../../core/description/names'
import type { Target } from '../work/Draft'
import { choice } from './controls'

/** A layer or a plant, as a list offers it. */
export interface Part {
  label: string
  target: Target
  layer: NamedLayer
  plant?: NamedLayer['plants'][number]
}

/** Unique, since a plant and a layer may share a name but not a kind. */
const labelOf = ({ name, kind }: Target) => `${name} (${kind})`

/** The plants first. */
export function partsOf(layers: readonly NamedLayer[]): Part[] {
  const part = (kind: Target['kind'], name: string) => ({ label: labelOf({ kind, name }), target: { kind, name } })
  return [
    ...layers.flatMap((layer) => layer.plants.map((plant) => ({ ...part('plant', plant.name), layer, plant }))),
    ...layers.map((layer) => ({ ...part('layer', layer.name), layer })),
  ]
}

/** The part that the user has chosen, or else the first, and the row in which they choose it. */
export function useSelection(key: string, parts: Part[]) {
  const [label, setLabel] = useState<string>()
  const part = parts.find((each) => each.label === label) ?? parts.at(0)
  const labels = parts.map((each) => each.label)
  const select = (target: Target) => setLabel(labelOf(target))
  return { part, select, row: part && choice(key, part.label, labels, setLabel) }
}
