import type { Vertex } from '../ground/Earthwork'
import { clamp, ease, mix } from '../scalar'

/** A bank narrows to this many metres where it would disturb an earlier earthwork. */
const SHORTEST_BANK = 2.5
/** Metres. No bank is wider than this unless the user asks for it. */
const WIDEST_BANK = 200

/** Returns the width of a bank that makes up `rise` metres of height with a slope that grass can grow on. */
export function bankWidth(rise: number, cell: number): number {
  return cell + clamp(1 + 3.5 * rise, 0, WIDEST_BANK)
}

/**
 * Blends the banks that one vertex lies on. The nearest bed has the most weight, so the ground meets each bed at that
 * bed's height.
 */
export class Banks {
  /** 0 at the edge of a bed, and 1 beyond every bank. */
  share = 1
  /** Metres to the nearest bed whose bank reaches the vertex. */
  private outside = Infinity
  private sum = 0
  private weight = 0

  /** The height that the banks lead to. It is only valid while `share` is below 1. */
  get target(): number {
    return this.sum / this.weight
  }

  clear(): void {
    this.share = 1
    this.outside = Infinity
    this.sum = this.weight = 0
  }

  /** Adds a bed that lies `outside` metres away at `height`, and has `length` metres of edge there. */
  add(height: number, outside: number, share: number, length: number): void {
    if (outside <= 0 || share >= 1) return
    const nearness = (1 - share) / (outside + 1e-6)
    const weight = length * nearness * nearness
    this.sum += weight * height
    this.weight += weight
    this.share = Math.min(this.share, share)
    this.outside = Math.min(this.outside, outside)
  }

  /** Eases the vertex toward the height of the beds. */
  shape(vertex: Vertex, target: number): void {
    const { share } = this
    const yielding = Math.min(this.outside / SHORTEST_BANK, share / (share + (1 - share) * (1 - vertex.firmness)))
    vertex.height = mix(target, vertex.height, ease(Math.max(share, yielding)))
    vertex.firmness = Math.max(vertex.firmness, (1 - share) * (1 - share))
  }
}
