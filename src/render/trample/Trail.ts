/** A step is laid each time the object has moved this share of its radius. */
const STEP = 0.7
/** A jump of more metres than this is a teleport, and leaves no mark between. */
const LONGEST_STEP = 12
const FLOATS = 4

/** The recent path of one object, as a ring of x, z, the time and how hard it pressed. The last is where it is now. */
export class Trail {
  length = 0
  /** The frame in which its object was last seen. */
  seenAt = 0
  radius = 0.5
  recovery = 0.5
  private points = new Float64Array(16 * FLOATS)
  private first = 0

  /** `part` is 0 for x, 1 for z, 2 for the time and 3 for the pressure. */
  read(index: number, part: number): number {
    return this.points[((this.first + index) * FLOATS + part) % this.points.length]
  }

  /** Whether the step that ends at this point was walked. */
  isJoined(index: number): boolean {
    return (
      index > 0 &&
      Math.hypot(this.read(index, 0) - this.read(index - 1, 0), this.read(index, 1) - this.read(index - 1, 1)) <
        LONGEST_STEP
    )
  }

  /** Returns whether it has moved or presses differently. */
  tread(x: number, z: number, seconds: number, pressure: number): boolean {
    const last = this.length - 1
    const hasChanged =
      last < 0 || x !== this.read(last, 0) || z !== this.read(last, 1) || pressure !== this.read(last, 3)
    const laid = Math.max(0, last - 1)
    const isFar = last >= 0 && Math.hypot(x - this.read(laid, 0), z - this.read(laid, 1)) > STEP * this.radius
    if (last < 0 || (hasChanged && (last === 0 || isFar))) this.append()
    const at = ((this.first + this.length - 1) * FLOATS) % this.points.length
    this.points[at] = x
    this.points[at + 1] = z
    this.points[at + 2] = seconds
    this.points[at + 3] = pressure
    return hasChanged
  }

  /** Drops the steps that have recovered. Returns whether any is still recovering. */
  age(seconds: number): boolean {
    while (this.length > 0 && seconds - this.read(Math.min(1, this.length - 1), 2) > this.recovery) {
      this.first = (this.first + 1) % (this.points.length / FLOATS)
      this.length--
    }
    const older = this.length - (this.length > 0 && this.read(this.length - 1, 2) === seconds ? 2 : 1)
    return older >= 0 && seconds - this.read(older, 2) <= this.recovery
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
