import { slopeDegrees } from '../angles'
import type { Range, Rule } from '../description/types'
import type { Region } from '../region'
import type { Site } from '../Site'
import type { World } from '../World'
import { canopyTerm, nearTerm } from './plantTerms'

/** One condition of a rule, such as its range of heights. Its numbers are in that condition's own unit. */
export interface RuleTerm {
  /** The width of the blend, centred on each limit. */
  feather?: number
  /** Returns how far the site lies inside the limits. It is negative outside. */
  depthAt(site: Site): number
  /** Estimates how much the depth changes over one metre of ground. */
  gradientAt(site: Site): number
  /** Returns the least width of the blend in a map whose edges are `blur` metres wide. The gradient gives it by default. */
  blurAt?(site: Site, blur: number): number
  /** Returns the term's coverage in a map whose edges are `blur` metres wide, if a wider blend would not give it. */
  coverageAt?(site: Site, blur: number): number
  /**
   * For a term that reads more than the site itself: returns a string that changes whenever that does, for any site in
   * the region.
   */
  signature?(region: Region): string
}

export function depthInRange(value: number, [min, max]: Range): number {
  return Math.min(value - min, max - value)
}

function riseOverRun({ normalY }: Site): number {
  return Math.sqrt(Math.max(0, 1 - normalY * normalY)) / Math.max(Math.abs(normalY), 0.1)
}

function heightTerm({ height, feather }: Rule): RuleTerm | undefined {
  return (
    height && {
      feather: feather?.height,
      depthAt: (site) => depthInRange(site.y, height),
      gradientAt: riseOverRun,
    }
  )
}

function slopeTerm({ slope, feather }: Rule): RuleTerm | undefined {
  if (!slope) return undefined
  // Limits of 0° and 180° are not edges, since no slope lies beyond them.
  const range: Range = [slope[0] > 0 ? slope[0] : -Infinity, slope[1] < 180 ? slope[1] : Infinity]
  return {
    feather: feather?.slope,
    depthAt: (site) => depthInRange(slopeDegrees(site.normalY), range),
    gradientAt: () => 4,
    blurAt: () => 4,
  }
}

/** Each returns its term if the rule has one. Cheap terms come first, since a site is dropped at the first it fails. */
const TERMS: ((rule: Rule, world: World) => RuleTerm | undefined)[] = [heightTerm, slopeTerm, canopyTerm, nearTerm]

/** A rule, ready to be read at the sites of one world. */
export interface RuleField {
  terms: RuleTerm[]
  isFeathered: boolean
  key: string
}

export function createRule(rule: Rule | undefined, world: World): RuleField | undefined {
  return (
    rule && {
      terms: TERMS.flatMap((create) => create(rule, world) ?? []),
      isFeathered: (rule.feather ?? rule.canopy) !== undefined,
      // JSON would write both infinities as null.
      key: JSON.stringify(rule, (_, value) => (typeof value === 'number' ? String(value) : value)),
    }
  )
}
