/** A new point is added each time the object has moved this share of its radius. */
const STEP = 0.7
/** A jump of more metres than this is a teleport, and leaves no mark between. */
const MAX_STEP = 12
/** These are the offsets of a point's four values. */
export const X = 0
export const Z = 1
export const TIME = 2
export const PRESSURE = 3
const FLOATS = 4

/** The recent path of one object, in a ring buffer of points. The last point is where the object is now. */
export class Trail {
  length = 0
  /** The frame in which its object was last seen. */
  seenAt = 0
  radius = 0.5
  recovery = 0.5
  private points = new Float64Array(16 * FLOATS)
  private first = 0

  read(index: number, part: number): number {
    return this.points[((this.first + index) * FLOATS + part) % this.points.length]
  }

  /** Whether the object moved to this point from the one before, and did not teleport. */
  isJoined(index: number): boolean {
    return (
      index > 0 &&
      Math.hypot(this.read(index, X) - this.read(index - 1, X), this.read(index, Z) - this.read(index - 1, Z)) <
        MAX_STEP
    )
  }

  /** Records the object's position, and returns whether it has moved or its pressure has changed. */
  addPoint(x: number, z: number, seconds: number, pressure: number): boolean {
    const last = this.length - 1
    const hasChanged =
      last < 0 || x !== this.read(last, X) || z !== this.read(last, Z) || pressure !== this.read(last, PRESSURE)
    const laid = Math.max(0, last - 1)
    const isFar = last >= 0 && Math.hypot(x - this.read(laid, X), z - this.read(laid, Z)) > STEP * this.radius
    if (last < 0 || (hasChanged && (last === 0 || isFar))) this.append()
    const at = ((this.first + this.length - 1) * FLOATS) % this.points.length
    this.points[at + X] = x
    this.points[at + Z] = z
    this.points[at + TIME] = seconds
    this.points[at + PRESSURE] = pressure
    return hasChanged
  }

  /** Drops the steps that have recovered. Returns whether any is still recovering. */
  age(seconds: number): boolean {
    while (this.length > 0 && seconds - this.read(Math.min(1, this.length - 1), TIME) > this.recovery) {
      this.first = (this.first + 1) % (this.points.length / FLOATS)
      this.length--
    }
    const older = this.length - (this.length > 0 && this.read(this.length - 1, TIME) === seconds ? 2 : 1)
    return older >= 0 && seconds - this.read(older, TIME) <= this.recovery
  }

  private append(): void {
    if (this.length * FLOATS === this.points.length) {
      const points = new Float64Array(2 * this.points.length)
      for (let at = 0; at < this.length * FLOATS; at++) points[at] = this.read(0, at)
      this.points = points
      this.first = 0
    }
    this.length++
  }
}
