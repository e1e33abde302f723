import { useState } from 'react'
import type { WaterDescription } from '../../core/description/types'
import { kindOf, nameWaters } from '../../core/water/waterSchema'
import { add, remove } from '../state/commands'
import type { Target } from '../state/Draft'
import type { Editor } from '../state/Editor'
import { button, choice } from './controls'
import { Folder, type Place } from './Folder'
import { subjectOf } from './parts'
import { waterRows } from './waterRows'

/** Metres. */
const NEW_LAKE_RADIUS = 15

interface WaterFolderProps {
  editor: Editor
  waters?: readonly WaterDescription[]
  isSurface: boolean
  place: Place
}

/** Adds a sea or a lake, and shows the settings of the water that is selected. */
export function WaterFolder({ editor, waters = [], isSurface, place }: WaterFolderProps) {
  const names = nameWaters(waters).map(({ name }) => name)
  const [chosen, choose] = useState<string>()
  const index = chosen === undefined ? 0 : names.indexOf(chosen)
  const water: WaterDescription | undefined = waters[index]
  const target: Target = { kind: 'water', name: names[index] }

  function addWater(name: string, props: WaterDescription) {
    if (editor.execute(add({ kind: 'water', name, props }))) choose(editor.document.draft.added.at(-1)!.name)
  }
  function addLake() {
    const [x, z] = editor.terrain.ahead(2 * NEW_LAKE_RADIUS).map(Math.round)
    addWater('lake', { areas: [{ center: [x, z], radius: NEW_LAKE_RADIUS }] })
  }
  function removeWater() {
    choose(target.name)
    editor.execute(remove(target))
  }
  const rows = [
    names.length > 0 && choice('selected water', names[index] ?? 'nothing', names, choose),
    ...(water ? waterRows(subjectOf(editor, target, water), editor.terrain.waterPlan(), index) : []),
    water && button('remove water', removeWater),
    button('add a lake', addLake, isSurface),
    button('add a sea', () => addWater('sea', { level: -1 }), waters.map(kindOf).includes('sea')),
  ]
  return <Folder {...place} subject={names[index]} rows={rows} />
}
