import { useMemo } from 'react'
import { useStore } from 'zustand'
import { useUndoKeys } from '../brush/useUndoKeys'
import type { Editor } from '../state/Editor'
import { isEmptyDocument } from '../state/EditorDocument'
import { button } from './controls'
import { Folder, type Place } from './Folder'

/** Undo and redo, as buttons and as keys, and the button that discards every change. */
export function WorkFolder({ editor, place }: { editor: Editor; place: Place }) {
  const next = useStore(editor.history.state)
  const isEmpty = useStore(editor.state, isEmptyDocument)
  const byKeys = useMemo(() => {
    // A keyboard shortcut has no row in the panel, so a failure is shown in a banner.
    const press = (direction: 'undo' | 'redo') => () => {
      editor.beginInput()
      editor[direction]()
    }
    return {
      undo: press('undo'),
      redo: press('redo'),
      canUndo: () => editor.canUndo(),
      canRedo: () => editor.canRedo(),
    }
  }, [editor])
  useUndoKeys(byKeys, true, true)

  const historyButton = (direction: 'undo' | 'redo') => ({
    ...button(direction, () => editor[direction](), !next[direction]),
    label: next[direction] ? `${direction} the ${next[direction].action}` : direction,
    repeats: true,
  })
  const rows = [
    historyButton('undo'),
    historyButton('redo'),
    !isEmpty && button('discard my changes', () => editor.discard()),
  ]
  return <Folder {...place} rows={rows} />
}
