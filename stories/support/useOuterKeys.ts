import { useEffect } from 'react'

/** Until a story's frame is clicked, keys go to the Storybook page around it. This passes them on to the story. */
export function useOuterKeys(): void {
  useEffect(() => {
    const outer = window.frameElement?.ownerDocument.defaultView
    const listening = new AbortController()
    function passOn(event: KeyboardEvent) {
      const isTyped = (event.target as Element).matches?.('textarea, select, input:not([type=radio], [type=checkbox])')
      if (!isTyped || event.type === 'keyup') window.dispatchEvent(new KeyboardEvent(event.type, { code: event.code }))
    }
    outer?.addEventListener('keydown', passOn, listening)
    outer?.addEventListener('keyup', passOn, listening)
    outer?.addEventListener('blur', () => window.dispatchEvent(new Event('blur')), listening)
    return () => listening.abort()
  }, [])
}
