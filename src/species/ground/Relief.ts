import { hash1 } from '../../core/hash'
import { ease, saturate } from '../../core/scalar'
import type { Steps } from '../runInSlices'
import { SIDE, TEXELS } from './noiseField'

/** A linear colour. Only its ratio to the image's average counts, since the layer's colour is multiplied in. */
export type Rgb = readonly [red: number, green: number, blue: number]

/** Rises smoothly from 0 at `from` to 1 at `to`. */
export const ramp = (from: number, to: number, value: number) => ease(saturate((value - from) / (to - from)))

/** White noise in −1..1 for each texel, which looks like grains. */
export const speckle = (at: number) => hash1(7, at) / 2 ** 31

/**
 * The height, colour and roughness maps of a tiling ground texture, while it is being painted. Heights are in texels,
 * so a rise of 1 for each texel is 45°.
 */
export class Relief {
  readonly heights = new Float32Array(TEXELS)
  readonly colors = new Float32Array(TEXELS * 3)
  readonly roughness = new Float32Array(TEXELS).fill(1);

  /** Calls `paint` for every texel. */
  *fill(paint: (at: number, x: number, y: number) => void): Steps {
    for (let y = 0; y < SIDE; y++) {
      for (let x = 0; x < SIDE; x++) paint(y * SIDE + x, x, y)
      if (y % 8 === 7) yield
    }
  }

  /** Blends `share` of a colour, times `brightness`, over a texel. */
  tint(at: number, color: Rgb, brightness = 1, share = 1): void {
    const { colors } = this
    for (let part = 0; part < 3; part++)
      colors[at * 3 + part] += (color[part] * brightness - colors[at * 3 + part]) * share
  }
}
