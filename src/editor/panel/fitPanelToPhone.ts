const PHONE = '(max-width: 640px)'
/** The panel that leva makes by itself. One that the app renders, with `<Leva>` or `<LevaPanel>`, is the app's to place. */
const PANEL = '#leva__root > div'
const STYLE_ID = 'sward-editor-phone'

/** On a phone, starts leva's panel folded to its title bar, and keeps it to the top of the screen when it is open. */
export function fitPanelToPhone(): void {
  const toggle = document.querySelector<HTMLElement>(`${PANEL} > :first-child > i`)
  if (!toggle || document.getElementById(STYLE_ID)) return
  const textContent = `@media ${PHONE} { ${PANEL} > :last-child { max-height: 33dvh } }`
  document.head.append(Object.assign(document.createElement('style'), { id: STYLE_ID, textContent }))
  // Leva has no other way to fold this panel.
  if (matchMedia(PHONE).matches) toggle.click()
}
