import { useControls } from 'leva'
import { createPlugin, styled, useInputContext } from 'leva/plugin'
import { use, useEffect, useLayoutEffect, useState } from 'react'
import { useStore } from 'zustand'
import { createStore, type StoreApi } from 'zustand/vanilla'
import type { Editor } from '../state/Editor'
import type { Control } from './controls'
import { EditorContext, type Place } from './Folder'
import { ControlInput } from './inputs/ControlInput'
import { fitPanelToPhone } from './fitPanelToPhone'

interface RowContent {
  control: Control
  subject: string | undefined
}

interface RowSettings {
  editor: Editor
  /** Leva draws its panel in another React root, which props do not reach, so they go through this store. */
  content: StoreApi<RowContent>
}

const Reply = styled('div', { marginTop: '$rowGap', color: '$vivid1', overflowWrap: 'anywhere' })
const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' })

/** A row as leva draws it. The panel can be longer than the screen, so a reply is shown right under its row. */
function RowView() {
  const { id, settings } = useInputContext<{ settings: RowSettings }>()
  const { editor, content } = settings
  const { control, subject } = useStore(content)
  const message = useStore(editor.state, (state) => (state.row === id ? state.message : undefined))
  useEffect(() => fitPanelToPhone(), [])
  return (
    <>
      <ControlInput key={subject} id={id} control={control} editor={editor} />
      {message && (
        <Reply key={message} ref={reveal} role="status">
          {message}
        </Reply>
      )}
    </>
  )
}

/** Leva's own inputs clamp and round what is typed, and keep text that was refused, so every row is a plugin. */
const rowInput = createPlugin<RowSettings, unknown, RowSettings>({
  normalize: (settings) => ({ value: '', settings }),
  component: RowView,
})

/** Puts a control in leva for as long as it is mounted. */
export function Row({ place, order, control, subject }: RowContent & { place: Place; order: number }) {
  const { path, store, ...folder } = place
  const { key, label = key } = control
  const editor = use(EditorContext)
  const [content] = useState(() => createStore<RowContent>(() => ({ control, subject })))
  useLayoutEffect(() => content.setState({ control, subject }))

  const schema = () => ({ [key]: rowInput({ editor, content, label, order }) })
  const [, set] = useControls(path, schema, folder, { store }, [path, label, order])
  // Leva's button for copying a value reads it from leva's store.
  const value = 'value' in control ? control.value : ''
  useEffect(() => set({ [key]: value } as never), [set, key, value])
  return null
}
