import { createPlugin, useInputContext } from 'leva/plugin'
import { useEffect } from 'react'
import { useStore } from 'zustand'
import type { StoreApi } from 'zustand/vanilla'
import type { Editor } from '../../state/Editor'
import type { Control } from '../controls'
import { fitPanelToPhone } from '../fitPanelToPhone'
import { ControlInput } from './ControlInput'
import { styled } from './styled'

export interface RowContent {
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
export const rowPlugin = createPlugin<RowSettings, unknown, RowSettings>({
  normalize: (settings) => ({ value: '', settings }),
  component: RowView,
})
