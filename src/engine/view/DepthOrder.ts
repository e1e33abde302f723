import type { LodMetrics } from '../../streaming/LodMetrics'

/** A key is a distance above this many bits of index. */
const INDEX_RANGE = 2 ** 26

/** Sorts the numbers 0, 1, 2… by a distance each, in one array that is used again. */
export class DepthOrder {
  count = 0
  private keys = new Float64Array(256)

  /** Adds the next number at the measured distance, and returns that number. */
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

  /** The number at that place, from the nearest. */
  at(place: number): number {
    return (this.keys[place] % INDEX_RANGE) | 0
  }
}
