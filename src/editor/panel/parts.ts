import { useState } from 'react'
import type { NamedLayer } from '../../core/description/names'
import { change } from '../state/commands'
import type { Target } from '../state/Draft'
import type { Editor } from '../state/Editor'
import { choice, type Control, type Subject } from './controls'

/** A layer or a plant, as an item in the panel's list. */
export interface Part {
  label: string
  target: Target
  layer: NamedLayer
  plant?: NamedLayer['plants'][number]
}

export interface Selection {
  /** Undefined if the selected part is gone. Another never takes its place, or it could be removed by mistake. */
  part: Part | undefined
  select(target: Target): void
  /** A row for choosing the part. */
  row(key: string): Control | false
}

/** The label includes the kind, since a plant and a layer may have the same name. */
const labelOf = ({ name, kind }: Target) => `${name} (${kind})`

/** Lists the plants, and then the layers. */
export function partsOf(layers: readonly NamedLayer[]): Part[] {
  const part = (kind: Target['kind'], name: string) => ({ label: labelOf({ kind, name }), target: { kind, name } })
  return [
    ...layers.flatMap((layer) => layer.plants.map((plant) => ({ ...part('plant', plant.name), layer, plant }))),
    ...layers.map((layer) => ({ ...part('layer', layer.name), layer })),
  ]
}

export function subjectOf<Props>(editor: Editor, target: Target, props: Props): Subject<Props> {
  return { props, original: editor.originalOf(target) as Props, set: (next) => editor.execute(change(target, next)) }
}

/** The part that the settings show and the brush paints. It is the first until the user chooses one. */
export function useSelection(parts: Part[]): Selection {
  const [label, setLabel] = useState<string>()
  const part = label === undefined ? parts.at(0) : parts.find((each) => each.label === label)
  const labels = parts.map((each) => each.label)
  return {
    part,
    select: (target) => setLabel(labelOf(target)),
    row: (key) => parts.length > 0 && choice(key, part?.label ?? 'nothing', labels, setLabel),
  }
}
