import { Vector2, Vector3 } from 'three'
import { followDrags } from './followDrags'

const RUN = 5
/** A finger that has moved this many pixels walks at full speed. */
const STICK_PIXELS = 40
const TEXT_FIELD = 'textarea, select, [contenteditable], input:not([type=radio], [type=checkbox], [type=range])'
const SCROLL_KEY = /^(Arrow|Space)/

/** Collects what the keys, the mouse and fingers ask of a walker. */
export class WalkInput {
  /** The pixels by which the view has been dragged, right and down. The reader resets it. */
  readonly look = new Vector2()
  private readonly keys = new Set<string>()
  private readonly stick = new Vector3()

  /** Writes where the user wants to go: X is to the right, Y up and Z back, and a length of 1 is walking speed. */
  readMove(target: Vector3): Vector3 {
    target.x = this.isHeld('KeyD', 'ArrowRight') - this.isHeld('KeyA', 'ArrowLeft')
    target.y = this.isHeld('KeyE', 'Space') - this.isHeld('KeyQ', 'KeyC')
    target.z = this.isHeld('KeyS', 'ArrowDown') - this.isHeld('KeyW', 'ArrowUp')
    target.add(this.stick)
    if (target.lengthSq() > 1) target.normalize()
    return target.multiplyScalar(this.isHeld('ShiftLeft', 'ShiftRight') ? RUN : 1)
  }

  /**
   * Listens until the returned function is called. `element` is the one that fiber takes its events from, which is the
   * canvas or lies around it.
   */
  connect(element: HTMLElement, canvas: HTMLElement, onInput: () => void): () => void {
    const { keys, stick, look } = this
    const listening = new AbortController()
    const { signal } = listening
    const page = element.ownerDocument.defaultView!

    function press(event: KeyboardEvent) {
      // A key that is part of a shortcut may never report its release.
      if (event.ctrlKey || event.metaKey || event.altKey) return keys.clear()
      if ((event.composedPath()[0] as Element).matches?.(TEXT_FIELD)) return
      if (SCROLL_KEY.test(event.code) && element.matches(':hover')) event.preventDefault()
      keys.add(event.code)
      onInput()
    }
    page.addEventListener('keydown', press, { signal })
    page.addEventListener('keyup', ({ code }) => keys.delete(code), { signal })
    page.addEventListener('blur', () => keys.clear(), { signal })

    const isOnCanvas = ({ target }: PointerEvent) => target === canvas || target === element
    // A finger on the left half of the canvas works as a joystick.
    const isStick = ({ pointerType, clientX }: PointerEvent) => {
      const { left, width } = canvas.getBoundingClientRect()
      return pointerType === 'touch' && clientX < left + width / 2
    }
    followDrags(element, signal, {
      accepts: (event) => isOnCanvas(event) && isStick(event),
      onMove(right, down) {
        stick.set(stick.x + right / STICK_PIXELS, 0, stick.z + down / STICK_PIXELS)
        onInput()
      },
      onEnd: () => stick.set(0, 0, 0),
    })
    followDrags(element, signal, {
      accepts: (event) => isOnCanvas(event) && !isStick(event),
      onMove(right, down) {
        look.set(look.x + right, look.y + down)
        onInput()
      },
    })

    // Without this, a finger would scroll the page.
    const { touchAction } = element.style
    element.style.touchAction = 'none'
    return () => {
      listening.abort()
      element.style.touchAction = touchAction
      keys.clear()
      stick.set(0, 0, 0)
    }
  }

  private isHeld(code: string, other: string): number {
    return Number(this.keys.has(code) || this.keys.has(other))
  }
}
