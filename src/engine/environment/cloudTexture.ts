import type { DataTexture } from 'three'
import { hash1, toUnit } from '../../core/hash'
import { gradientNoise } from '../../core/noise'
import { saturate } from '../../core/scalar'
import type { Steps } from '../../species/runInSlices'
import { createTilingTexture } from './tilingTexture'

const SIZE = 256
const LEVELS = 4096

/** The texture repeats after this many times the clouds' `size`, which is the width of about five clouds. */
export const CLOUD_REPEAT = 2.5
/** The place in the texture that lies over the origin before the wind has moved it. It is in a gap between clouds. */
export const CLOUD_START = [0.703, 0.781] as const

/** Returns a tiling pattern of round puffs, with `cells` of them across. It is 1 at their centres. */
function createPuffs(cells: number): (u: number, v: number) => number {
  const centres = Float32Array.from({ length: 2 * cells * cells }, (_, index) => toUnit(hash1(cells, index)))
  return (u, v) => {
    const x = u * cells
    const z = v * cells
    let nearest = 1
    for (let j = Math.floor(z) - 1; j <= z + 1; j++) {
      for (let i = Math.floor(x) - 1; i <= x + 1; i++) {
        const at = 2 * (((j + cells) % cells) * cells + ((i + cells) % cells))
        nearest = Math.min(nearest, (i + centres[at] - x) ** 2 + (j + centres[at + 1] - z) ** 2)
      }
    }
    return 1 - nearest
  }
}

/** Replaces each value by the share of all values that are lower, so that a threshold gives an exact coverage. */
function writeRanks(levels: Uint16Array, data: Uint8Array): void {
  const lower = new Uint32Array(LEVELS + 1)
  for (const level of levels) lower[level + 1]++
  for (let level = 1; level <= LEVELS; level++) lower[level] += lower[level - 1]
  levels.forEach((level, index) => (data[4 * index] = (256 * lower[level]) / levels.length))
}

function* paint(): Steps<Uint8Array> {
  const data = new Uint8Array(SIZE * SIZE * 4)
  const levels = new Uint16Array(SIZE * SIZE)
  const [large, middle, small] = [11, 27, 59].map(createPuffs)
  for (let index = 0; index < levels.length; index++) {
    if (index % SIZE === 0) yield
    const u = (index % SIZE) / SIZE
    const v = Math.floor(index / SIZE) / SIZE
    const noise = (cells: number) => gradientNoise(cells, u * cells, v * cells, cells)
    const billows = 0.65 * middle(u, v) + 0.35 * small(u, v)
    const shape = 0.2 * noise(3) + 0.42 * noise(7) + 0.2 * noise(16) + 0.36 * large(u, v) + 0.3 * billows
    levels[index] = saturate(0.25 + 0.5 * shape) * (LEVELS - 1)
    data[4 * index + 1] = 255 * saturate(0.5 + 1.7 * (0.45 * large(u, v) + 0.55 * billows - 0.79))
    data[4 * index + 2] = 255 * saturate(0.5 + 0.6 * noise(5) + 0.35 * noise(13) + 0.2 * noise(31) + 0.12 * noise(67))
  }
  writeRanks(levels, data)
  return data
}

/**
 * Creates the tiling texture from which both the clouds in the sky and their shadows are drawn. Red is the depth of
 * cloud, spread evenly over 0..1. Green holds billows and blue holds wisps, for the sky's detail.
 */
export function createCloudTexture(): DataTexture {
  return createTilingTexture(paint, SIZE)
}

/** Half the width of a shadow's soft edge, in the texture's depths. */
const EDGE = 0.16

/** Returns the depth at which a shadow starts. At a coverage of 0 there is none, and at 1 there is no gap. */
export const shadowStart = (coverage: number) =>
  1 - coverage - Math.min(EDGE, coverage) - Math.max(0, EDGE + coverage - 1)
export const SHADOW_RAMP = 2 * EDGE
