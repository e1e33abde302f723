import { scramble } from '../hash'
import { gradientNoise } from '../noise'
import { ease, mix, saturate } from '../scalar'
import type { PointFunction } from '../userFunction'
import { CachedSpline } from './CachedSpline'
import { createRanges } from './ranges'

/** The ranges are smooth, so they are worked out at this many nodes for each unit of `scale`, and interpolated. */
const RANGE_NODES = 24
const GULLY_OCTAVES = 5

/** Two parabolas in the shape of a sine. Math.sin differs between engines in its last bits. */
function wave(turns: number): number {
  const t = turns - Math.floor(turns) - 0.5
  return t * (16 * Math.abs(t) - 8)
}

/**
 * Cuts gullies into land of this height and slope. Each octave is a pattern of ribs and grooves that run downhill, and
 * adds its own slopes to the land's, so that the next octave's grooves branch off its sides.
 */
function erode(seed: number, u: number, v: number, height: number, slopeX: number, slopeZ: number): number {
  let frequency = 3.1
  let depth = (0.37 * height) / (Math.abs(height) + 0.1)
  let rib = 0
  /**
   * The next octave's strength. It fades near the crests and beds of coarser octaves, which finer ones would make
   * jagged.
   */
  let strength = 1
  for (let octave = 0; octave < GULLY_OCTAVES; octave++) {
    // The waves lengthen as the land levels out, so that they do not swirl where "downhill" turns quickly.
    const perSlope = 1 / Math.sqrt(slopeX * slopeX + slopeZ * slopeZ + 0.7)
    const acrossX = -slopeZ * perSlope
    const acrossZ = slopeX * perSlope
    const x = u * frequency + 0.37 * octave
    const z = v * frequency + 0.61 * octave
    const column = Math.floor(x)
    const row = Math.floor(z)
    const blendX = ease(x - column)
    const blendZ = ease(z - row)
    let cos = 0
    let sin = 0
    // Each corner of a grid's cell starts a wave with a random phase. Grooves fork and end where these disagree.
    for (let corner = 0; corner < 4; corner++) {
      const i = column + (corner & 1)
      const j = row + (corner >> 1)
      const weight = (corner & 1 ? blendX : 1 - blendX) * (corner >> 1 ? blendZ : 1 - blendZ)
      const hash = scramble((seed + octave + Math.imul(i, 0x9e3779b1) + Math.imul(j, 0x85ebca6b)) | 0)
      const phase = (x - i) * acrossX + (z - j) * acrossZ + hash / 4294967296
      sin += weight * wave(phase)
      cos += weight * wave(phase + 0.25)
    }
    // Dividing by the sum of the two turns the cosine into a zigzag, with sharp crests and straight sides. Crests are
    // rounded over about one node, or the nodes would cut them into saw teeth.
    const perSum = 1 / (Math.abs(cos) + Math.sqrt(sin * sin + 0.006 * frequency) + 0.3)
    rib = mix(0.4 * rib, 1.45 * cos * perSum, strength)
    height += (rib * depth) / frequency
    const side = (sin * perSum) / (Math.abs(sin * perSum) + 0.3)
    slopeX -= 4.5 * depth * strength * side * acrossX
    slopeZ -= 4.5 * depth * strength * side * acrossZ
    strength *= (2 - strength) * Math.min(1, 0.2 + 1.6 * Math.abs(side))
    frequency *= 2.03
    depth *= 0.87
  }
  return height
}

/** Breaks high ground into crags, and into cliffs with ledges between them, where beds of rock come to the surface. */
function roughen(seed: number, u: number, v: number, height: number): number {
  const exposure = ease(saturate(2.3 * height - 0.25))
  if (exposure === 0) return height
  const large = gradientNoise(seed + 11, 6 * u + 3 * v, 6 * v - 3 * u)
  const middle = gradientNoise(seed + 12, 9 * u - 14 * v + large, 9 * v + 14 * u)
  const small = gradientNoise(seed + 13, 40 * u + 13 * v + middle, 40 * v - 13 * u)
  const crags = 0.13 * (0.2 - Math.abs(large)) + 0.04 * (0.2 - Math.abs(middle)) + 0.012 * (0.2 - Math.abs(small))
  const beds = 0.0055 * wave(9 * height + 1.6 * large + 0.7 * middle + 2 * u)
  return height + exposure * (crags + beds)
}

/** Endless eroded ranges, with a valley floor at y = 0 at the origin. */
export function createMountains(terrainSeed: number, height: number, scale: number): PointFunction {
  // This salt was chosen for the views that it gives with the seeds 0 and 1, which most people will see.
  const seed = terrainSeed ^ 66
  const rangesAt = createRanges(seed)
  const ranges = new CachedSpline(128, (i, j) => rangesAt(i / RANGE_NODES, j / RANGE_NODES))
  // Slopes are measured over a long base. Where they turn sharply, the gullies' waves would bunch into thin fins.
  const slopesAlong = (x: number, z: number) =>
    new CachedSpline(128, (i, j) => {
      let rise = 0
      for (let reach = 1; reach <= 3; reach++)
        rise += ranges.node(i + reach * x, j + reach * z) - ranges.node(i - reach * x, j - reach * z)
      return (rise * RANGE_NODES) / 12
    })
  const slopesX = slopesAlong(1, 0)
  const slopesZ = slopesAlong(0, 1)
  // The eroded nodes are a power of two metres apart, so the vertices of a coarse tile lie on them and cost one each.
  let step = 1 / 1024
  while (step * 512 < scale) step *= 2
  const eroded = new CachedSpline(256, (i, j) => {
    const u = (i * step) / scale
    const v = (j * step) / scale
    const x = u * RANGE_NODES
    const z = v * RANGE_NODES
    const meadow = 0.006 * gradientNoise(seed + 9, 19 * u + 7 * v + 0.5, 19 * v - 7 * u + 0.5)
    return roughen(seed, u, v, erode(seed, u, v, ranges.at(x, z), slopesX.at(x, z), slopesZ.at(x, z))) + meadow
  })
  const heightAt: PointFunction = (x, z) => {
    const i = x / step
    const j = z / step
    const smooth = eroded.at(i, j)
    // Hummocks in the valleys turn into outcrops toward the peaks.
    const bump = gradientNoise(seed + 10, 0.55 * i + 0.25 * j, 0.55 * j - 0.25 * i)
    return smooth + 0.0005 * bump + 0.0035 * saturate(2 * smooth - 0.6) * (0.2 - Math.abs(bump))
  }
  const floor = heightAt(0, 0)
  return (x, z) => height * (heightAt(x, z) - floor)
}
