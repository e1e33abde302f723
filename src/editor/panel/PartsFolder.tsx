import { useEffect, useState } from 'react'
import { SPECIES } from '../../core/species'
import { BASE_LAYER } from '../../engine/input/mergeLayers'
import type { ObjectOrRef } from '../../engine/scene/ObjectOrRef'
import { add, duplicate, remove } from '../state/commands'
import type { Editor } from '../state/Editor'
import { button, choice, flag, type Rows } from './controls'
import { Folder, type Place } from './Folder'
import { followRows } from './followRows'
import { layerRows, SOIL } from './layerRows'
import { lookRows, renderRows } from './lookRows'
import { onRow } from './onRow'
import { subjectOf, type Part, type Selection } from './parts'
import { facingRows, populationRows } from './placementRows'

interface PartsFolderProps {
  editor: Editor
  parts: Part[]
  selection: Selection
  surface: ObjectOrRef | undefined
  place: Place
}

/** Adds, duplicates and removes layers and plants, and shows every setting of the one that is selected. */
export function PartsFolder({ editor, parts, selection: { part, select, row }, surface, place }: PartsFolderProps) {
  const [kind, setKind] = useState('fern')
  const [name, setName] = useState('')
  const [showsField, setShowsField] = useState(false)
  const plant = part?.plant
  const inspected = showsField ? plant?.name : undefined
  useEffect(() => editor.inspect(inspected), [editor, inspected])

  const layerName = (part ?? parts.at(0))?.layer.name ?? BASE_LAYER
  function addPart() {
    const wanted = name.trim() || kind
    const addition =
      kind === 'layer'
        ? { kind: 'layer' as const, props: { color: SOIL, areas: [] } }
        : { kind: 'plant' as const, layer: layerName, props: kind === 'grass' ? { kind } : { type: kind } }
    if (!editor.execute(add({ ...addition, name: wanted }))) return
    const added = editor.document.draft.added.at(-1)!
    select(added)
    setName('')
    const notes = [
      name.trim() && added.name !== wanted && `"${wanted}" is taken, so it is named "${added.name}".`,
      kind === 'layer' && 'The new layer lies nowhere yet. Paint it with the brush, or change where it lies.',
    ]
    editor.reply(notes.filter(Boolean).join(' ') || undefined)
  }
  function duplicatePart({ target, layer }: Part) {
    const known = editor.document.draft.added.length
    if (!editor.execute(duplicate(target))) return
    const copy = editor.document.draft.added[known]
    select(copy)
    if (target.kind === 'layer' && layer.plants.length > 0)
      editor.reply(
        `"${copy.name}" lies over "${layer.name}" and hides its plants. To show them, erase some of the copy with the brush, or change where it lies.`,
      )
  }
  function removePart({ target }: Part) {
    // Selecting it by name leaves nothing selected once it is gone, and selects it again after an undo.
    select(target)
    editor.execute(remove(target))
  }

  const subject = <Props,>(props: Props) => subjectOf(editor, part!.target, props)
  const isDrawn = plant && plant.kind !== 'scatter'
  const others = parts.flatMap((other) =>
    other.plant && other !== part && other.plant.kind !== 'grass' ? other.plant.name : [],
  )
  const sections: Record<string, Rows | false | undefined> = {
    layer: part && !plant && [...layerRows(subject(part.layer)), onRow(subject(part.layer), surface)],
    population: plant && populationRows(subject(plant)),
    facing: plant && [...facingRows(subject(plant)), onRow(subject(plant), surface)],
    'other plants': part && followRows(subject(plant ?? part.layer), others),
    look: isDrawn && lookRows(subject(plant)),
    'render mode': isDrawn && renderRows(subject(plant)),
    new: [
      choice('kind', kind, ['layer', 'grass', ...Object.keys(SPECIES)], setKind),
      { type: 'text', key: 'name', value: name, set: setName },
      { ...button('add', addPart), label: kind === 'layer' || parts.length === 0 ? 'add' : `add to ${layerName}` },
    ],
  }
  const rows = [
    row('selected'),
    // A scatter is drawn by its own component, so a copy of it would not be drawn.
    button('duplicate', () => duplicatePart(part!), !part || plant?.kind === 'scatter'),
    button('remove', () => removePart(part!), !part),
    plant && flag('show field', showsField, setShowsField),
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
              subject={title === 'new' ? undefined : part?.label}
              rows={own}
            />
          ),
      )}
    </>
  )
}
