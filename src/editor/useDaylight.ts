import { useThree } from '@react-three/fiber'
import { useEffect } from 'react'
import { useStore } from 'zustand'
import { daylightStoreOf } from '../features/daylight/daylightStore'
import { withChanges, DAYLIGHT } from './state/Draft'
import type { Editor } from './state/Editor'

/** Connects an editor to the scene's `<Daylight>`. Returns its props with the editor's changes, if there is one. */
export function useDaylight(editor: Editor) {
  const store = daylightStoreOf(useThree((state) => state.scene))
  const props = useStore(store, (state) => state.props)
  const draft = useStore(editor.state, (state) => state.draft)
  useEffect(() => editor.overlay.setDaylight(props), [editor, props])
  useEffect(() => {
    store.setState({ edited: withChanges(draft, DAYLIGHT, {}) })
    return () => store.setState({ edited: undefined })
  }, [store, draft])
  return props && withChanges(draft, DAYLIGHT, props)
}
