import { useEffect } from 'react'
import type { Editing } from '../../core/edits/editTypes'

const TEXT_FIELD =
  'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=button], [type=color], [type=file])'

function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath()
  return target instanceof HTMLElement && (target.isContentEditable || target.matches(TEXT_FIELD))
}

/** Ctrl or Cmd with Z undoes; with Shift and Z, or with Y, it redoes. */
export function useUndoKeys(terrain: Editing, isEnabled: boolean): void {
  useEffect(() => {
    if (!isEnabled) return
    const onKey = (event: KeyboardEvent) => {
      // Another brush on the page may have taken it.
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented || isTyping(event)) return
      // A keyboard with no Latin letters has its shortcuts where QWERTY does.
      const letter = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace('Key', '')).toLowerCase()
      const isUndo = letter === 'z' && !event.shiftKey
      if (isUndo ? !terrain.canUndo() : !(letter === 'z' || letter === 'y') || !terrain.canRedo()) return
      event.preventDefault()
      if (isUndo) terrain.undo()
      else terrain.redo()
    }
    window.addEventListener('keydown', onKey)
    return () => window.removeEventListener('keydown', onKey)
  }, [terrain, isEnabled])
}
