import { hash1, hash2, toUnit } from '../../core/hash'

/** Metres between the centres of clumps. */
const SPACING = 0.62

/** Finds the tuft of grass that a point belongs to: the nearest of a jittered grid of centres. */
export class Clumps {
  /** Set by `find`: the offset from the clump's centre to the point, in units of `SPACING`. */
  offsetX = 0.5
  offsetZ = 0.5
  private hash = 0

  constructor(private readonly salt: number) {}

  find(x: number, z: number): void {
    const u = x / SPACING
    const v = z / SPACING
    let nearest = Infinity
    for (let corner = 0; corner < 4; corner++) {
      const i = Math.floor(u - 0.5) + (corner & 1)
      const j = Math.floor(v - 0.5) + (corner >> 1)
      const hash = hash2(this.salt, i, j)
      const dx = u - i - 0.1 - ((hash & 0xffff) / 0x10000) * 0.8
      const dz = v - j - 0.1 - ((hash >>> 16) / 0x10000) * 0.8
      if (dx * dx + dz * dz >= nearest) continue
      nearest = dx * dx + dz * dz
      this.offsetX = dx
      this.offsetZ = dz
      this.hash = hash
    }
  }

  /** Returns a random number in 0..1 that is the same for the whole clump. */
  random(stream: number): number {
    return toUnit(hash1(this.hash, stream))
  }
}
