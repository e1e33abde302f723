import { useEffect } from 'react'
import { useStore } from 'zustand'
import type { ScenePropsStore } from '../engine/environment/scenePropsStore'
import { withChanges } from './state/Draft'
import type { Editor } from './state/Editor'

/**
 * Connects an editor to the scene's `<Daylight>` or `<Season>`, through its store. Returns its props with the editor's
 * changes, if there is one.
 */
export function useSceneProps<Props extends object>(
  editor: Editor,
  kind: 'daylight' | 'season',
  store: ScenePropsStore<Props>,
): Props | undefined {
  const props = useStore(store, (state) => state.props)
  const draft = useStore(editor.state, (state) => state.draft)
  useEffect(() => editor.overlay.setSceneProps(kind, props), [editor, kind, props])
  useEffect(() => {
    store.setState({ edited: withChanges(draft, { kind, name: kind }, {} as Props) })
    return () => store.setState({ edited: undefined })
  }, [store, kind, draft])
  return props && withChanges(draft, { kind, name: kind }, props)
}
