import type { LodMetrics } from '../../streaming/LodMetrics'

/** A sort key holds the index in its low 26 bits, and the distance above them. */
const INDEX_RANGE = 2 ** 26

/** Sorts the indices 0, 1, 2… by distance. It reuses one typed array, so that sorting allocates nothing. */
export class DepthOrder {
  count = 0
  private keys = new Float64Array(256)

  /** Adds the next index at the measured distance, and returns that index. */
  add({ distance }: LodMetrics): number {
    if (this.count === this.keys.length) {
      const { keys } = this
      this.keys = new Float64Array(2 * keys.length)
      this.keys.set(keys)
    }
    this.keys[this.count] = Math.floor(distance * 256) * INDEX_RANGE + this.count
    return this.count++
  }

  sort(): void {
    this.keys.fill(Infinity, this.count).sort()
  }

  /** Returns the index at a place in the sorted order, where place 0 is the nearest. */
  at(place: number): number {
    return (this.keys[place] % INDEX_RANGE) | 0
  }
}
