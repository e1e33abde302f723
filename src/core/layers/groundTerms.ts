import { slopeDegrees } from '../angles'
import type { Range, Rule } from '../description/types'
import { surroundingsOf } from '../ground/Surroundings'
import { gradientNoise } from '../noise'
import { optionalCode } from '../optionalCode'
import type { Region } from '../region'
import { clamp } from '../scalar'
import type { Site } from '../Site'
import type { World } from '../World'
import { depthInRange, type RuleTerm } from './rules'

const DEFAULT_SCALE = 20

export function riseOverRun({ normalY }: Site): number {
  return Math.sqrt(Math.max(0, 1 - normalY * normalY)) / Math.max(Math.abs(normalY), 0.1)
}

/**
 * Returns a function that gives the amount by which noise shifts a term's limits at a site. Every rule has the same
 * noise, so that two which meet at a limit still meet when both are ragged.
 */
export function raggedShift(
  rule: Rule,
  name: keyof NonNullable<Rule['ragged']>,
  { plan }: World,
): (site: Site) => number {
  const amount = rule.ragged?.[name]
  const size = 4 * (rule.scale ?? DEFAULT_SCALE)
  if (!amount) return () => 0
  const seed = plan.seed + 2 * name.length
  return ({ x, noiseY, z }) => {
    // Adding the height makes the noise vary up the walls of a surface too.
    const u = (0.8 * x + 0.6 * z + 0.7 * noiseY) / size
    const v = (0.8 * z - 0.6 * x + 0.7 * noiseY) / size
    const noise = 2 * gradientNoise(seed, u, v) + gradientNoise(seed + 1, 3.7 * v + 0.5, 3.7 * u)
    return amount * clamp(noise, -1, 1)
  }
}

export function readSurroundings({ scale = DEFAULT_SCALE }: Rule, { ground }: World) {
  const surroundings = surroundingsOf(ground, scale)
  return {
    surroundings,
    signature: (region: Region, blur: number) => ground.signature(surroundings.around(region, blur)),
  }
}

export function heightTerm(rule: Rule, world: World): RuleTerm | undefined {
  if (!rule.height) return undefined
  const { shelter = 0 } = rule
  const base = rule.heightFrom === 'foot' ? optionalCode.footOf!(world) : 0
  const height: Range = [base + rule.height[0], base + rule.height[1]]
  const feather = rule.feather?.height ?? 0
  const mostShift = Math.abs(shelter) + (rule.ragged?.height ?? 0)
  const shiftAt = raggedShift(rule, 'height', world)
  const { surroundings, signature } = readSurroundings(rule, world)
  /** 1 in a hollow on a north side, and −1 on a crest on a south side. */
  const shelterAt = (site: Site, blur: number) => {
    const rise = surroundings.riseAt(site, blur)
    return clamp(-rise / (Math.abs(rise) + 0.1 * surroundings.scale) - site.normalZ, -1, 1)
  }
  return {
    feather,
    depthAt(site, blur) {
      const depth = depthInRange(site.y, height)
      // Most sites are too far from a limit for any shift to matter.
      if (!mostShift || Math.abs(depth) > mostShift + feather / 2 + (blur / 2 + 1) * riseOverRun(site)) return depth
      return depthInRange(site.y - shiftAt(site) - (shelter && shelter * shelterAt(site, blur)), height)
    },
    gradientAt: riseOverRun,
    signature: shelter ? signature : undefined,
  }
}

export function slopeTerm(rule: Rule, world: World): RuleTerm | undefined {
  const { slope } = rule
  if (!slope) return undefined
  // Limits of 0° and 180° are not edges, since no slope lies beyond them.
  const range: Range = [slope[0] > 0 ? slope[0] : -Infinity, slope[1] < 180 ? slope[1] : Infinity]
  const shiftAt = raggedShift(rule, 'slope', world)
  const reach = (rule.ragged?.slope ?? 0) + (rule.feather?.slope ?? 0) + 4
  return {
    feather: rule.feather?.slope,
    depthAt(site) {
      const degrees = slopeDegrees(site.normalY)
      const depth = depthInRange(degrees, range)
      return Math.abs(depth) > reach ? depth : depthInRange(degrees - shiftAt(site), range)
    },
    gradientAt: () => 4,
    blurAt: () => 4,
  }
}
