import type { RootState } from '@react-three/fiber'
import type { Painter, Sample } from './Painter'
import { rendererOf } from '../../react/rendererOf'

/** Only a pen's pressure means anything: a mouse reports 0.5, and most fingers 0 or 1. */
function sampleOf({ clientX, clientY, pointerType, pressure }: PointerEvent): Sample {
  return { x: clientX, y: clientY, pressure: pointerType === 'pen' ? pressure : 1 }
}

/**
 * Feeds a painter from the pointer on a canvas, until the function that it returns is called. A stroke's events are
 * stopped in the capture phase, so camera controls never see them, whether or not fiber knows of those controls.
 */
export function followPointer(painter: Painter, getState: () => RootState): () => void {
  const canvas = rendererOf(getState()).domElement
  const page = canvas.ownerDocument
  const listening = new AbortController()
  const options = { capture: true, passive: false, signal: listening.signal }
  let held: { pointerId: number; resumeControls(): void } | undefined
  let isClickOurs = false

  /** With an `eventSource`, the canvas lets events through to that element. */
  const isOnCanvas = (event: Event) => {
    const [target] = event.composedPath()
    return target === canvas || target === getState().events.connected
  }

  /**
   * Disables fiber's default controls, so that damping and auto-rotation stop too. Returns a function that enables
   * them.
   */
  function pauseControls(): () => void {
    const controls = getState().controls as { enabled?: boolean } | null
    if (!controls?.enabled) return () => {}
    controls.enabled = false
    return () => void (controls.enabled = true)
  }

  function release(how: 'end' | 'cancel'): void {
    held?.resumeControls()
    held = undefined
    painter.finish(how)
  }

  function consume(event: Event): void {
    event.stopImmediatePropagation()
    event.preventDefault()
  }

  function onDown(event: PointerEvent): void {
    if (event.pointerId === held?.pointerId) release('end')
    if (!held) isClickOurs = false
    if (!isOnCanvas(event)) return
    // A second finger, or a palm beside the pen, neither paints nor moves the camera.
    if (held) return consume(event)
    if (event.button !== 0 || !painter.begin(sampleOf(event))) return
    held = { pointerId: event.pointerId, resumeControls: pauseControls() }
    isClickOurs = true
    consume(event)
    painter.hover(sampleOf(event))
    // A text field that kept the focus would take the undo keys.
    if (page.activeElement instanceof HTMLElement) page.activeElement.blur()
  }

  function onMove(event: PointerEvent): void {
    if (!held) return painter.hover(event.buttons === 0 && isOnCanvas(event) ? sampleOf(event) : undefined)
    if (event.pointerId !== held.pointerId) return
    painter.hover(sampleOf(event))
    const parts = event.getCoalescedEvents?.() ?? []
    try {
      for (const part of parts.length > 0 ? parts : [event]) painter.drawTo(sampleOf(part))
    } catch (error) {
      release('end')
      throw error
    }
  }

  function onUp(event: PointerEvent): void {
    if (event.pointerId !== held?.pointerId) return
    release(event.type === 'pointerup' ? 'end' : 'cancel')
    if (event.pointerType === 'touch') painter.hover(undefined)
  }

  page.addEventListener('pointerdown', onDown, options)
  page.addEventListener('pointermove', onMove, options)
  page.addEventListener('pointerup', onUp, options)
  page.addEventListener('pointercancel', onUp, options)
  page.addEventListener('pointerout', (event) => held || event.relatedTarget || painter.hover(undefined), options)
  page.addEventListener('click', (event) => isClickOurs && isOnCanvas(event) && consume(event), options)
  page.addEventListener('keydown', ({ key }) => key === 'Escape' && release('cancel'), options)
  canvas.addEventListener('wheel', (event) => held && consume(event), options)
  page.defaultView?.addEventListener('blur', () => release('end'), { signal: listening.signal })

  // Without this, a finger would scroll the page instead of painting.
  const { touchAction } = canvas.style
  canvas.style.touchAction = 'none'
  return () => {
    listening.abort()
    canvas.style.touchAction = touchAction
    painter.hover(undefined)
    release('end')
  }
}
