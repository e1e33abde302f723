export interface CanvasEvents {
  onContextRestored(): void
  onBackOnScreen(): void
}

/** Listens to what happens to a canvas in its page. */
export class CanvasWatch {
  isOnScreen = true
  private readonly observer: IntersectionObserver | undefined

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly events: CanvasEvents,
  ) {
    canvas.addEventListener('webglcontextrestored', events.onContextRestored)
    // An offscreen canvas has no place in a page.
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
