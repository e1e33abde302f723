import { useEffect } from 'react'
import type { Editing } from '../../core/edits/editTypes'

/** The panel marks a box with `data-committed` while it holds no unfinished text, so the keys work in it too. */
const TEXT_FIELD =
  'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=button], [type=color], [type=file], [data-committed])'

type Undoable = Pick<Editing, 'undo' | 'redo' | 'canUndo' | 'canRedo'>

function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath()
  return target instanceof HTMLElement && (target.isContentEditable || target.matches(TEXT_FIELD))
}

/**
 * Ctrl or Cmd with Z undoes; with Shift and Z, or with Y, it redoes. One press goes to one history only. A history with
 * `hasPriority` is asked first, so that the editor's wins over that of a `<Brush>` on the same terrain.
 */
export function useUndoKeys(history: Undoable, isEnabled: boolean, hasPriority = false): void {
  useEffect(() => {
    if (!isEnabled) return
    const onKey = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented || isTyping(event)) return
      // A keyboard with no Latin letters has its shortcuts where QWERTY does.
      const letter = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace('Key', '')).toLowerCase()
      const isUndo = letter === 'z' && !event.shiftKey
      if (isUndo ? !history.canUndo() : !(letter === 'z' || letter === 'y') || !history.canRedo()) return
      event.preventDefault()
      if (isUndo) history.undo()
      else history.redo()
    }
    window.addEventListener('keydown', onKey, hasPriority)
    return () => window.removeEventListener('keydown', onKey, hasPriority)
  }, [history, isEnabled, hasPriority])
}
