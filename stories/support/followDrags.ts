interface DragHandlers {
  accepts(press: PointerEvent): boolean
  /** Gets the pixels that the pointer has moved since the last call. */
  onMove(right: number, down: number): void
  onEnd?(): void
}

/** Follows one drag at a time on an element, until the function that it returns is called. */
export function followDrags(element: HTMLElement, { accepts, onMove, onEnd }: DragHandlers): () => void {
  const listening = new AbortController()
  let last: PointerEvent | undefined

  function press(event: PointerEvent) {
    if (last || !accepts(event)) return
    element.setPointerCapture(event.pointerId)
    last = event
  }
  function move(event: PointerEvent) {
    if (event.pointerId !== last?.pointerId) return
    onMove(event.clientX - last.clientX, event.clientY - last.clientY)
    last = event
  }
  function release({ pointerId }: PointerEvent) {
    if (pointerId !== last?.pointerId) return
    last = undefined
    onEnd?.()
  }

  element.addEventListener('pointerdown', press, listening)
  element.addEventListener('pointermove', move, listening)
  element.addEventListener('pointerup', release, listening)
  element.addEventListener('pointercancel', release, listening)
  return () => listening.abort()
}
