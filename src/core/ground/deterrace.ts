import type { Samples } from '../description/basicTypes'

const LEVELS = 255
/** Distances are whole numbers, in sixths of a sample, so that they fit a byte. A diagonal is about √2 as long. */
const STRAIGHT = 6
const DIAGONAL = 8
const FAR = 255
/** A terrace up to twice this wide becomes an even slope. A wider one keeps a level middle. */
const REACH = 16 * STRAIGHT
/** The most that a sample may move, as a share of one 8-bit step. */
const MAX_MOVE = 0.49

/** Converts the samples to 8-bit levels. Returns undefined if any sample lies between two levels. */
function levelsOf(data: ArrayLike<number>, full: number): Uint8Array | undefined {
  const levelAt = (index: number) => Math.round((data[index] / full) * LEVELS)
  for (let index = 0; index < data.length; index++) {
    const level = levelAt(index)
    if (!(level >= 0 && level <= LEVELS) || Math.fround(level / LEVELS) !== Math.fround(data[index] / full)) return
  }
  const levels = new Uint8Array(data.length)
  for (let index = 0; index < data.length; index++) levels[index] = levelAt(index)
  return levels
}

/**
 * Floats such as 0, 0.2 and 1 fall on 8-bit levels by chance, so this also looks for a flat run that ends in a step of
 * one level.
 */
function hasTerrace(levels: Uint8Array, stride: number): boolean {
  for (let at = 2 * stride; at < levels.length; at++) {
    const before = Math.abs(levels[at - stride] - levels[at - 2 * stride])
    if (before + Math.abs(levels[at] - levels[at - stride]) === 1) return true
  }
  return false
}

/**
 * Finds each sample's distance, across its own terrace, to a higher one (`sign` 1) or a lower one (−1). This is a
 * two-pass chamfer distance transform.
 */
function distancesToEdge(levels: Uint8Array, width: number, sign: number): Uint8Array {
  const distances = new Uint8Array(levels.length).fill(FAR)
  const through = (level: number, neighbour: number, length: number) => {
    const rise = (levels[neighbour] - level) * sign
    return rise === 0 ? distances[neighbour] + length : rise > 0 ? length >> 1 : FAR
  }
  const height = levels.length / width
  for (const direction of [1, -1]) {
    for (let row = 0, at = direction > 0 ? 0 : levels.length - 1; row < height; row++) {
      for (let column = 0; column < width; column++, at += direction) {
        const level = levels[at]
        const behind = at - direction * width
        let distance = distances[at]
        if (column > 0) distance = Math.min(distance, through(level, at - direction, STRAIGHT))
        if (row > 0) {
          distance = Math.min(distance, through(level, behind, STRAIGHT))
          if (column > 0) distance = Math.min(distance, through(level, behind - direction, DIAGONAL))
          if (column < width - 1) distance = Math.min(distance, through(level, behind + direction, DIAGONAL))
        }
        distances[at] = distance
      }
    }
  }
  return distances
}

/** Applies a 1-2-1 blur along rows and then columns. Edge samples are left alone, so an even slope does not change. */
function blur(heights: Float32Array, width: number): void {
  for (let start = 0; start < heights.length; start += width) {
    for (let at = start + 1, before = heights[start]; at < start + width - 1; at++) {
      const own = heights[at]
      heights[at] = (before + 2 * own + heights[at + 1]) / 4
      before = own
    }
  }
  const above = heights.slice(0, width)
  for (let start = width; start < heights.length - width; start += width) {
    for (let column = 0; column < width; column++) {
      const own = heights[start + column]
      heights[start + column] = (above[column] + 2 * own + heights[start + column + width]) / 4
      above[column] = own
    }
  }
}

/**
 * Turns the terraces of an 8-bit map into slopes, as fractions, moving each sample by less than half a step.
 * Other maps give undefined. The values alone decide, so a map is treated alike as a file, as samples and as JSON.
 *
 * @param full The value that means 1.
 */
export function deterrace({ data, width }: Samples, full: number): Float32Array | undefined {
  const levels = levelsOf(data, full)
  if (!levels || !(hasTerrace(levels, 1) || hasTerrace(levels, width))) return undefined

  const up = distancesToEdge(levels, width, 1)
  const down = distancesToEdge(levels, width, -1)
  const heights = new Float32Array(levels.length)
  let hasSea = false
  for (let at = 0; at < levels.length; at++) {
    const reach = Math.min((up[at] + down[at]) / 2, REACH)
    heights[at] = levels[at] + (Math.max(0, reach - up[at]) - Math.max(0, reach - down[at])) / (2 * reach)
    hasSea ||= levels[at] === 0 && up[at] >= REACH
  }
  blur(heights, width)
  blur(heights, width)
  for (let at = 0; at < levels.length; at++) {
    const level = levels[at]
    const smooth = Math.min(Math.max(heights[at], level - MAX_MOVE, 0), level + MAX_MOVE, LEVELS)
    // A sea stays level right up to its shore.
    heights[at] = hasSea && level === 0 ? 0 : smooth / LEVELS
  }
  return heights
}
