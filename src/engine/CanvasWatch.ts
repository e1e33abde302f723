export interface CanvasEvents {
  onContextRestored(): void
  onBackOnScreen(): void
}

/** Reports when a canvas gets its context back, and tracks whether it is scrolled into view. */
export class CanvasWatch {
  isOnScreen = true
  private readonly observer: IntersectionObserver | undefined

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly events: CanvasEvents,
  ) {
    canvas.addEventListener('webglcontextrestored', events.onContextRestored)
    // A canvas that is not in the document cannot be observed, and always counts as on screen.
    if (!canvas.isConnected) return
    this.observer = new IntersectionObserver((entries) => {
      const wasOnScreen = this.isOnScreen
      this.isOnScreen = entries.at(-1)!.isIntersecting
      if (this.isOnScreen && !wasOnScreen) events.onBackOnScreen()
    })
    this.observer.observe(canvas)
  }

  dispose(): void {
    this.canvas.removeEventListener('webglcontextrestored', this.events.onContextRestored)
    this.observer?.disconnect()
  }
}
