import type { Range, Rule } from '../description/types'
import { optionalCode } from '../optionalCode'
import { NOWHERE, type Region } from '../region'
import type { Site } from '../Site'
import type { World } from '../World'
import { heightTerm, slopeTerm } from './groundTerms'

/** One condition of a rule, such as its range of heights. Its numbers are in that condition's own unit. */
export interface RuleTerm {
  /** The width of the blend, centred on each limit. */
  feather?: number
  /** Returns how far the site lies inside the limits. It is negative outside. `blur` is that of `Coverage.at`. */
  depthAt(site: Site, blur: number): number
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
  signature?(region: Region, blur: number): string
  /**
   * A term that holds in few places may give a region around them all, and a test that is false for regions without
   * any.
   */
  bounds?: Region
  touches?(region: Region): boolean
}

export function depthInRange(value: number, range: Range): number {
  return Math.min(value - range[0], range[1] - value)
}

const NO_SHORE: RuleTerm = { depthAt: () => -Infinity, gradientAt: () => 1, bounds: NOWHERE, touches: () => false }

function shoreTerm(rule: Rule, { waters }: World): RuleTerm | undefined {
  return rule.shore && (waters?.shoreTerm(rule) ?? NO_SHORE)
}

/** Each returns its term if the rule has one. Cheap terms come first, since a site is dropped at the first it fails. */
const TERMS: ((rule: Rule, world: World) => RuleTerm | undefined)[] = [
  heightTerm,
  slopeTerm,
  (rule, world) => rule.aspect && optionalCode.aspectTerm!(rule, world),
  (rule, world) => rule.curvature && optionalCode.curvatureTerm!(rule, world),
  shoreTerm,
  (rule, world) => rule.canopy && optionalCode.canopyTerm!(rule, world),
  (rule, world) => rule.near && optionalCode.nearTerm!(rule, world),
]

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
