import { GRID, type HeightGrid } from './HeightGrid'

/** Metres by which a shadow's edge blurs each way, for each metre from the ridge that casts it. */
const SPREAD = 0.012
/** A point must lie this many cells' widths under a shadow to be dark, since the grid misses the finer relief. */
const TOLERANCE = 0.22
/** The sun is taken to be at least this steep, so that level ground never shades itself. */
const LOWEST_SLOPE = 0.02

// For each sample of the last line and of this one: the height of the ground or its shadow, and that shadow's length.
let last = new Float32Array(2 * (GRID + 2))
let line = new Float32Array(2 * (GRID + 2))

/**
 * Writes two numbers for each sample: the height above `grid.lowest` from which the sun is seen whole, and the depth
 * below that at which it is hidden. It sweeps the grid once, away from the sun, and each line inherits the last one's
 * shadow.
 */
export function writeShadowHeights(grid: HeightGrid, toSun: { x: number; y: number; z: number }, out: Float32Array) {
  const { heights, lowest } = grid
  const { cellX, cellZ } = grid.place
  const isAlongX = Math.abs(toSun.x / cellX) > Math.abs(toSun.z / cellZ)
  const along = (isAlongX ? toSun.x / cellX : toSun.z / cellZ) || 1e-9
  const across = (isAlongX ? toSun.z / cellZ : toSun.x / cellX) / Math.abs(along)
  const step = isAlongX ? Math.sqrt(cellX ** 2 + (across * cellZ) ** 2) : Math.sqrt(cellZ ** 2 + (across * cellX) ** 2)
  const drop = Math.max(toSun.y / Math.abs(along), LOWEST_SLOPE * step)
  const lineStride = isAlongX ? 1 : GRID
  const sampleStride = isAlongX ? GRID : 1
  const side = across < 0 ? -2 : 2
  const share = Math.abs(across)
  const tolerance = TOLERANCE * Math.max(cellX, cellZ)
  const none = -2 * tolerance

  for (let at = 0; at < last.length; at++) last[at] = line[at] = at % 2 ? 0 : none
  for (let count = 0; count < GRID; count++) {
    let at = (along > 0 ? GRID - 1 - count : count) * lineStride
    for (let slot = 2; slot <= 2 * GRID; slot += 2, at += sampleStride) {
      const shadow = Math.max(last[slot] + (last[slot + side] - last[slot]) * share - drop, none)
      const length = last[slot + 1] + (last[slot + side + 1] - last[slot + 1]) * share + step
      const height = heights[at] - lowest
      const blur = shadow > none ? SPREAD * (length - step) : 0
      out[2 * at] = shadow + blur
      out[2 * at + 1] = tolerance + 2 * blur
      line[slot] = Math.max(height, shadow)
      line[slot + 1] = height >= shadow ? 0 : length
    }
    const done = line
    line = last
    last = done
  }
}
