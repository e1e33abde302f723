import { useEffect, useMemo } from 'react'
import { useStore } from 'zustand'
import { download } from '../files/dialogs'
import type { Editor } from '../work/Editor'
import { Keeper } from '../work/Keeper'
import { button, note } from './controls'
import { Folder, type Place } from './Folder'

/** Keeps the editor's work across reloads, and shows what is wrong with that, if anything. */
export function Autosave({ editor, storageKey, place }: { editor: Editor; storageKey: string; place: Place }) {
  const keeper = useMemo(() => new Keeper(editor, storageKey), [editor, storageKey])
  useEffect(() => {
    const stop = keeper.start()
    const listening = new AbortController()
    const options = { signal: listening.signal, capture: true }
    window.addEventListener('beforeunload', (event) => keeper.flush() || event.preventDefault(), options)
    // A phone may end a hidden page with no further event.
    for (const type of ['pagehide', 'visibilitychange']) window.addEventListener(type, () => keeper.flush(), options)
    for (const type of ['pointerdown', 'keydown'])
      window.addEventListener(type, () => editor.own.expectNothing(), options)
    return () => {
      listening.abort()
      stop()
    }
  }, [editor, keeper])

  const { others, problem } = useStore(keeper.state)
  const other = others.at(0)
  const what = other?.work
    ? `Work of ${new Date(other.savedAt).toLocaleString()} is kept, from other props or another tab.`
    : 'Saved work cannot be read: it is damaged, or of a newer release.'
  const rows = [
    problem !== undefined && note('not saved', problem),
    other && note('other work', others.length > 1 ? `${what} ${others.length - 1} more.` : what),
    other?.work && button('restore other work', () => keeper.restore(other)),
    other && !other.work && button('download other work', () => download('unreadable-work.txt', other.text)),
    other && button('delete other work', () => keeper.discard(other)),
  ]
  return <Folder {...place} rows={rows} />
}
