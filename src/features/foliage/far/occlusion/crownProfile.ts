import { Channel, CHANNELS, type FrameImage } from '../frameMipmaps'
import type { Outline } from '../frames'

export const SLICES = 32

/** A tree as it looks from the side, on average. */
export interface CrownProfile {
  outline: Outline
  /**
   * Two numbers for each slice, from the bottom of a frame to its top: how wide the tree is there, and how much it
   * covers. Both are shares of the frame's width.
   */
  slices: Float32Array
}

/** Adds one of the `count` side views of a tree to its profile. */
export function addToProfile({ slices }: CrownProfile, { width, height, texels }: FrameImage, count: number): void {
  for (let slice = 0; slice < SLICES; slice++) {
    const row = Math.floor(((slice + 0.5) / SLICES) * height)
    let [first, last, covered] = [width, -1, 0]
    for (let x = 0; x < width; x++) {
      const coverage = texels[(row * width + x) * CHANNELS + Channel.coverage]
      if (coverage === 0) continue
      first = Math.min(first, x)
      last = x
      covered += coverage
    }
    slices[2 * slice] += Math.max(last + 1 - first, 0) / (width * count)
    slices[2 * slice + 1] += covered / (width * count)
  }
}
