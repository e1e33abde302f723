import { Triangle, type BufferGeometry } from 'three'

/** A section with fewer triangles, which can be enlarged until it covers what the whole section did. */
export class Reduction {
  private readonly positions: ArrayLike<number>
  private amount = 0

  /** Enlarging moves each vertex along its `directions`, by an amount from `least` to `most`. */
  constructor(
    readonly geometry: BufferGeometry,
    private readonly directions: Float32Array,
    private readonly least: number,
    private readonly most: number,
  ) {
    this.positions = geometry.attributes.position.array.slice()
  }

  /** Multiplies the surface's area by about `factor`, as far as the limits allow, with one step of Newton's method. */
  enlarge(factor: number): void {
    const { amount, least, most } = this
    const step = 0.05 * (most - least)
    const area = this.areaAt(amount)
    const slope = (this.areaAt(amount + step) - area) / step
    this.areaAt(slope > 0 ? Math.max(least, Math.min(most, amount + (area * (factor - 1)) / slope)) : amount)
  }

  /** Moves the vertices, and returns the surface's area. */
  private areaAt(amount: number): number {
    const { position } = this.geometry.attributes
    const indices = this.geometry.index!.array
    this.amount = amount
    for (let at = 0; at < position.array.length; at++)
      position.array[at] = this.positions[at] + amount * this.directions[at]
    const triangle = new Triangle()
    let area = 0
    for (let at = 0; at < indices.length; at += 3)
      area += triangle.setFromAttributeAndIndices(position, indices[at], indices[at + 1], indices[at + 2]).getArea()
    return area
  }
}
