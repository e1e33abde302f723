import { useEffect, useState } from 'react'
import { SPECIES } from '../../core/species'
import { BASE_LAYER } from '../../engine/input/mergeLayers'
import type { Editor } from '../work/Editor'
import { add, change, duplicate, remove, type Step } from '../work/steps'
import { button, choice, flag, type Rows } from './controls'
import { Folder, type Place } from './Folder'
import { layerRows, SOIL } from './layerRows'
import { lookRows, renderRows } from './lookRows'
import { useSelection, type Part } from './parts'
import { facingRows, populationRows } from './placementRows'

interface PartsFolderProps {
  editor: Editor
  parts: Part[]
  isSurface: boolean
  place: Place
}

/** Adds layers and plants, and shows every setting of the one that is selected. */
export function PartsFolder({ editor, parts, isSurface, place }: PartsFolderProps) {
  const { part, select, row } = useSelection('selected', parts)
  const [kind, setKind] = useState('fern')
  const [name, setName] = useState('')
  const [showsField, setShowsField] = useState(false)
  const plant = part?.plant
  const inspected = showsField ? plant?.name : undefined
  useEffect(() => editor.inspect(inspected), [editor, inspected])

  function grow(step: Step) {
    const known = editor.work.draft.added.length
    if (!editor.take(step)) return false
    select(editor.work.draft.added[known])
    return true
  }
  function addPart() {
    const layer = part?.layer.name ?? BASE_LAYER
    const isLayer = kind === 'layer'
    if (!isLayer && !part && !editor.take(add({ kind: 'layer', name: layer, props: {} }))) return
    const addition = isLayer
      ? { kind: 'layer' as const, props: { color: isSurface ? undefined : SOIL, areas: [] } }
      : {
          kind: 'plant' as const,
          layer: part ? layer : editor.work.draft.added.at(-1)!.name,
          props: kind === 'grass' ? { kind } : { type: kind },
        }
    if (!grow(add({ ...addition, name: name.trim() || kind }))) return
    setName('')
    if (isLayer) editor.say('The new layer lies nowhere yet. Paint it, or change where it lies.')
  }

  const set = (props: object) => editor.take(change(part!.target, props))
  const isDrawn = plant && plant.kind !== 'scatter'
  const sections: Record<string, Rows | false | undefined> = {
    layer: part && !plant && layerRows(part.layer, isSurface, set),
    population: plant && populationRows(plant, set),
    facing: plant && facingRows(plant, set),
    look: isDrawn && lookRows(plant, set),
    'render mode': isDrawn && renderRows(plant, set),
    new: [
      choice('kind', kind, ['layer', 'grass', ...Object.keys(SPECIES)], setKind),
      { type: 'text', key: 'name', value: name, set: setName },
      { ...button('add', addPart), label: kind === 'layer' || !part ? 'add' : `add to ${part.layer.name}` },
    ],
  }
  const rows = [
    row,
    plant && !isSurface && flag('show field', showsField, setShowsField),
    // Only its own component can draw a scatter.
    button('duplicate', () => grow(duplicate(part!.target)), !part || plant?.kind === 'scatter'),
    button('remove', () => editor.take(remove(part!.target), 'removal'), !part),
  ]
  return (
    <>
      <Folder {...place} rows={rows} />
      {Object.entries(sections).map(
        ([title, own], order) =>
          own && (
            <Folder
              key={title}
              {...place}
              path={`${place.path}.${title}`}
              order={order}
              collapsed={title !== 'layer'}
              subject={part?.label}
              rows={own}
            />
          ),
      )}
    </>
  )
}
