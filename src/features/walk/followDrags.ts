interface DragHandlers {
  accepts(press: PointerEvent): boolean
  /** Gets the pixels that the pointer has moved since the last call. */
  onMove(right: number, down: number): void
  onEnd?(): void
}

/**
 * Follows one drag at a time that starts on an element, until the signal aborts. It does not capture the pointer, since
 * that would take clicks away from whatever lies on the canvas.
 */
export function followDrags(element: HTMLElement, signal: AbortSignal, { accepts, onMove, onEnd }: DragHandlers): void {
  const page = element.ownerDocument
  let last: PointerEvent | undefined

  function press(event: PointerEvent) {
    if (!last && accepts(event)) last = event
  }
  function move(event: PointerEvent) {
    if (event.pointerId !== last?.pointerId) return
    // A button that is let go outside a frame, or over a context menu, sends no event.
    if (event.buttons === 0) return release(event)
    onMove(event.clientX - last.clientX, event.clientY - last.clientY)
    last = event
  }
  function release({ pointerId }: PointerEvent) {
    if (pointerId !== last?.pointerId) return
    last = undefined
    onEnd?.()
  }

  element.addEventListener('pointerdown', press, { signal })
  page.addEventListener('pointermove', move, { signal })
  page.addEventListener('pointerup', release, { signal })
  page.addEventListener('pointercancel', release, { signal })
}
