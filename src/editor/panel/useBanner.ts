import { useEffect } from 'react'

const STACK_ID = 'sward-editor-banners'
const STACK_STYLE = `position: fixed; z-index: 1001; inset: auto 10px 48px; display: grid; gap: 6px; justify-items: center;
  pointer-events: none`
const BANNER_STYLE = `display: flex; gap: 10px; align-items: center; max-width: 480px; padding: 4px 4px 4px 12px;
  border-radius: 8px; background: #181c20; color: #ffcc00; font: 13px system-ui, sans-serif; overflow-wrap: anywhere`
const CLOSE_STYLE = `flex: none; width: 32px; height: 32px; border: 0; background: none; color: white; font: inherit;
  cursor: pointer; pointer-events: auto`

function element(tag: string, style: string, properties: Partial<HTMLElement>): HTMLElement {
  const made = Object.assign(document.createElement(tag), properties)
  made.style.cssText = style
  return made
}

/**
 * Shows a message over the page until the user closes it or it changes. It is for messages that belong to no row, which
 * could be scrolled or folded out of sight in the panel. It creates DOM elements directly, since JSX inside a canvas is
 * rendered by fiber.
 */
export function useBanner(message: string | undefined): void {
  useEffect(() => {
    if (message === undefined) return
    const stack =
      document.getElementById(STACK_ID) ?? document.body.appendChild(element('div', STACK_STYLE, { id: STACK_ID }))
    const banner = stack.appendChild(element('div', BANNER_STYLE, { role: 'alert' }))
    const close = () => {
      banner.remove()
      if (!stack.hasChildNodes()) stack.remove()
    }
    banner.append(message, element('button', CLOSE_STYLE, { textContent: '✕', ariaLabel: 'Close', onclick: close }))
    return close
  }, [message])
}
