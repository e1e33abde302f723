import { useControls, type useCreateStore } from 'leva'
import { createContext, Suspense, use, useEffect, useLayoutEffect, useState } from 'react'
import { createStore } from 'zustand/vanilla'
import type { Editor } from '../state/Editor'
import type { Rows } from './controls'
import type { RowContent } from './inputs/rowPlugin'

export type LevaStore = ReturnType<typeof useCreateStore>

/** A folder's position and initial state in leva's panel. */
export interface Place {
  path: string
  store: LevaStore | undefined
  order?: number
  collapsed?: boolean
}

export const EditorContext = createContext<Editor>(null!)

/** The import is dynamic because Node cannot resolve 'leva/plugin', and a server must be able to import the editor. */
const importPlugin = async () => (await import('./inputs/rowPlugin')).rowPlugin
let plugin: ReturnType<typeof importPlugin> | undefined
const loadPlugin = () => (plugin ??= importPlugin())

/** Puts a control in leva for as long as it is mounted. */
function Row({ place, order, control, subject }: RowContent & { place: Place; order: number }) {
  const { path, store, ...folder } = place
  const { key, label = key } = control
  const rowPlugin = use(loadPlugin())
  const editor = use(EditorContext)
  const [content] = useState(() => createStore<RowContent>(() => ({ control, subject })))
  useLayoutEffect(() => content.setState({ control, subject }))

  const schema = () => ({ [key]: rowPlugin({ editor, content, label, order }) })
  const [, set] = useControls(path, schema, folder, { store }, [path, label, order])
  // Leva's button for copying a value reads it from leva's store.
  const value = 'value' in control ? control.value : ''
  useEffect(() => set({ [key]: value } as never), [set, key, value])
  return null
}

/** `subject` names what the rows are about, when that can change. Each subject gets inputs of its own. */
export function Folder({ rows, subject, ...place }: Place & { rows: Rows; subject?: string }) {
  return (
    <Suspense>
      {rows.map(
        // A negative order puts the rows before the folders beside them.
        (control, index) =>
          control && (
            <Row key={control.key} place={place} order={index - rows.length} subject={subject} control={control} />
          ),
      )}
    </Suspense>
  )
}
