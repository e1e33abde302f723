import { useEffect, useState } from 'react'
import { useStore } from 'zustand'
import { useEngine } from '../react/context'
import { Autosave } from './panel/Autosave'
import { BrushFolder } from './panel/BrushFolder'
import { button, note, type Control } from './panel/controls'
import { CostFolder } from './panel/CostFolder'
import { fileRows } from './panel/fileRows'
import { Answer, Folder, type LevaStore } from './panel/Folder'
import { folderTitles } from './panel/folderTitles'
import { plantKnobs, windKnobs, type Knob } from './panel/knobs'
import { partsOf } from './panel/parts'
import { PartsFolder } from './panel/PartsFolder'
import { WIND, type Target } from './work/Draft'
import { Editor } from './work/Editor'
import { change } from './work/steps'
import { isEmptyWork } from './work/Work'

export interface TerrainControlsProps {
  /** A leva folder to put the others in, which keeps two terrains apart. @defaultValue none */
  folder?: string
  /** The leva store of a panel of your own. @defaultValue leva's global panel */
  store?: LevaStore
  /** Names the unsaved work in `localStorage`; null keeps none. @defaultValue the page's path and `folder` */
  storageKey?: string | null
}

const SECTIONS = ['edit', 'brush', 'cost', 'files', 'work', 'notice']

/** A vegetation editor for the enclosing `<Terrain>`: sliders for each plant and the wind, and the rest in closed folders. */
export function TerrainControls({ folder, store, storageKey }: TerrainControlsProps) {
  const engine = useEngine('<TerrainControls>')
  const { layers, wind } = useStore(engine.shown)
  const [editor] = useState(() => new Editor(engine))
  useEffect(() => editor.start(), [editor])
  const { message, askedAt, before, given, ...work } = useStore(editor.state)
  const [page] = useState(() => location.pathname)

  const parts = partsOf(layers)
  const groups: { target: Target; knobs: Knob[] }[] = [
    { target: WIND, knobs: windKnobs(wind) },
    ...parts.flatMap(({ target, plant }) => (plant ? { target, knobs: plantKnobs(plant) } : [])),
  ]
  const paths = folderTitles([...SECTIONS, ...groups.map(({ target }) => target.name)]).map((title) =>
    folder ? `${folder}.${title}` : title,
  )
  const [edit, brush, cost, files, status, notice] = SECTIONS.map((title, index) => ({
    path: paths[index],
    store,
    order: title === 'notice' ? -1 : index + 1,
    collapsed: title !== 'work' && title !== 'notice',
  }))
  const isSurface = given?.options.surface !== undefined
  const statusRows = [
    before && { ...button('undo', () => editor.takeBack()), label: `undo the ${before.action}` },
    !isEmptyWork(work) && button('discard my changes', () => editor.discard()),
  ]

  return (
    <Answer value={{ message, askedAt, onAsk: editor.onAsk }}>
      <Folder {...notice} rows={[askedAt === undefined && message !== undefined && note('note', message)]} />
      {groups.map(({ target, knobs }, index) => {
        const path = paths[SECTIONS.length + index]
        const rows = knobs.map(({ propsFor, ...knob }): Control => ({
          ...knob,
          type: 'number',
          max: Math.max(knob.max, knob.value),
          set: (next) => editor.take(change(target, propsFor(next))),
        }))
        return <Folder key={path} path={path} store={store} rows={rows} />
      })}
      <PartsFolder editor={editor} parts={parts} isSurface={isSurface} place={edit} />
      <BrushFolder engine={engine} parts={parts} isSurface={isSurface} place={brush} />
      <CostFolder engine={engine} place={cost} />
      <Folder {...files} rows={fileRows(editor)} />
      <Folder {...status} rows={statusRows} />
      {storageKey !== null && (
        <Autosave editor={editor} storageKey={storageKey ?? `${page} ${folder ?? ''}`} place={notice} />
      )}
    </Answer>
  )
}
