import { useEffect, useMemo } from 'react'
import { useStore } from 'zustand'
import { download } from '../files/dialogs'
import { Autosave } from '../state/Autosave'
import type { Editor } from '../state/Editor'
import { button, note } from './controls'
import { Folder, type Place } from './Folder'
import { useBanner } from './useBanner'

/** Keeps the editor's work across reloads, tells when it cannot, and offers the saved work that is not on screen. */
export function AutosaveFolder({ editor, storageKey, place }: { editor: Editor; storageKey: string; place: Place }) {
  const autosave = useMemo(() => new Autosave(editor, storageKey), [editor, storageKey])
  useEffect(() => {
    const stop = autosave.start()
    const listening = new AbortController()
    const options = { signal: listening.signal, capture: true }
    window.addEventListener('beforeunload', (event) => autosave.flush() || event.preventDefault(), options)
    window.addEventListener('pagehide', () => autosave.leave(), options)
    // A phone may close a hidden page without firing any further event.
    window.addEventListener('visibilitychange', () => autosave.flush(), options)
    window.addEventListener('storage', (event) => autosave.followOtherTab(event), options)
    for (const type of ['pointerdown', 'keydown'])
      window.addEventListener(type, () => editor.localEdits.stopDroppingRepeats(), options)
    return () => {
      listening.abort()
      stop()
    }
  }, [editor, autosave])

  const { others, problem } = useStore(autosave.state)
  useBanner(problem)
  const other = others.at(0)
  const what = other?.document
    ? `Work of ${new Date(other.savedAt).toLocaleString()} is kept, from other props or another tab.`
    : 'Saved work cannot be read: it is damaged, or of a newer release.'
  const rows = [
    other && note('other work', others.length > 1 ? `${what} ${others.length - 1} more.` : what),
    other?.document && button('restore other work', () => autosave.restore(other)),
    other && !other.document && button('download other work', () => download('unreadable-work.txt', other.text)),
    other && button('delete other work', () => autosave.delete(other)),
  ]
  return <Folder {...place} rows={rows} />
}
