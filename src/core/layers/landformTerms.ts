import { cosDegrees, slopeDegrees } from '../angles'
import type { Rule } from '../description/types'
import type { World } from '../World'
import { raggedShift, readSurroundings } from './groundTerms'
import { depthInRange, type RuleTerm } from './rules'

/** Ground that slopes by fewer degrees than this faces no way. */
const LEAST_SLOPE = 2

export function aspectTerm(rule: Rule, world: World): RuleTerm | undefined {
  if (!rule.aspect) return undefined
  const [from, to] = rule.aspect
  if (to - from >= 360) return undefined
  const half = ((to - from + 720) % 360) / 2
  const middle = (from + half) % 360
  const towardX = cosDegrees(middle - 90)
  const towardZ = -cosDegrees(middle)
  const shiftAt = raggedShift(rule, 'aspect', world)
  return {
    feather: rule.feather?.aspect,
    depthAt(site) {
      const { normalX, normalZ } = site
      const length = Math.sqrt(normalX * normalX + normalZ * normalZ) + 1e-12
      // The noise turns the slope. Turning the middle of the range the other way needs no trigonometry.
      const turn = (shiftAt(site) * Math.PI) / 180
      const along = normalX * (towardX - turn * towardZ) + normalZ * (towardZ + turn * towardX)
      const offMiddle = slopeDegrees(along / (length * Math.sqrt(1 + turn * turn)))
      // The factor narrows any feather to a few degrees of slope, so that it does not spread onto level ground.
      return Math.min(half - offMiddle, 90 * (slopeDegrees(site.normalY) - LEAST_SLOPE))
    },
    gradientAt: () => 10,
    blurAt: () => 10,
  }
}

export function curvatureTerm(rule: Rule, world: World): RuleTerm | undefined {
  const { curvature } = rule
  if (!curvature) return undefined
  const shiftAt = raggedShift(rule, 'curvature', world)
  const { surroundings, signature } = readSurroundings(rule, world)
  return {
    feather: rule.feather?.curvature,
    depthAt: (site, blur) => depthInRange(surroundings.riseAt(site, blur) - shiftAt(site), curvature),
    gradientAt: () => 0.03,
    signature,
  }
}
