/** Tracks whether a canvas is scrolled into view. */
export class CanvasWatch {
  isOnScreen = true
  private readonly observer: IntersectionObserver | undefined

  constructor(canvas: HTMLCanvasElement, onBackOnScreen: () => void) {
    // A canvas that is not in the document cannot be observed, and always counts as on screen.
    if (!canvas.isConnected) return
    this.observer = new IntersectionObserver((entries) => {
      const wasOnScreen = this.isOnScreen
      this.isOnScreen = entries.at(-1)!.isIntersecting
      if (this.isOnScreen && !wasOnScreen) onBackOnScreen()
    })
    this.observer.observe(canvas)
  }

  dispose(): void {
    this.observer?.disconnect()
  }
}
