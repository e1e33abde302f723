import { Vector3 } from 'three'
import { mix } from '../../../core/scalar'
import type { TreeSize } from '../../../core/species'
import type { Between } from '../../toolkit/assembleSpecies'
import { times } from '../../toolkit/sheets'
import type { Steps } from '../../runInSlices'
import type { CrownForm } from '../TreeRecipe'

/** Each tip is the most isolated of this many random ones, which spreads them evenly. */
const CANDIDATES = 4
const TIPS_PER_MASS = 7

/** Returns the ends of the branches, spread through the outer part of the crown. X and Z are measured from the trunk. */
export function* crownTips(crown: CrownForm, [height, crownRadius]: TreeSize, between: Between): Steps<Vector3[]> {
  const { profile, depth, raggedness, clumping } = crown
  // The leaves reach beyond the tips.
  const margin = 0.45 * (crown.sprigs?.size ?? 0)
  const radius = crownRadius - margin
  const base = crown.base * height
  const step = (height - margin - base) / (profile.length - 1)
  // Narrow bands get more than their share, or a conifer's spire would be bare.
  const areas = profile
    .slice(1)
    .map((upper, band) => (upper + profile[band] + 0.2) * Math.hypot(step, radius * (upper - profile[band])))
  const total = areas.reduce((sum, area) => sum + area)
  const phases = times(3, () => between(0, 2 * Math.PI))

  function sample(): Vector3 {
    let band = 0
    let left = between(0, total)
    while (band < areas.length - 1 && left > areas[band]) left -= areas[band++]
    const within = left / areas[band]
    const rise = (band + within) / areas.length
    const angle = between(0, 2 * Math.PI)
    const bulge = Math.sin(2 * angle + 5 * rise + phases[0]) + Math.sin(3 * angle - 8 * rise + phases[1])
    const inward = depth * between(0, 1) ** 2.5 + raggedness * Math.max(0, 0.25 + 0.38 * bulge)
    const reach = radius * mix(profile[band], profile[band + 1], within) * Math.max(0.15, 1 - inward)
    const y = base + (band + within) * step * (1 - 0.3 * inward)
    return new Vector3(reach * Math.sin(angle), y, reach * Math.cos(angle))
  }

  const tips: Vector3[] = []
  const nearest = (among: Vector3[], point: Vector3) =>
    among.reduce((best, tip) => (tip.distanceToSquared(point) < best.distanceToSquared(point) ? tip : best))
  tips.push(sample())
  while (tips.length < crown.tips) {
    const candidates = times(CANDIDATES, sample)
    const gaps = candidates.map((point) => nearest(tips, point).distanceTo(point))
    tips.push(candidates[gaps.indexOf(Math.max(...gaps))])
    yield
  }
  const masses = tips.slice(0, Math.ceil(tips.length / TIPS_PER_MASS))
  for (const tip of tips) tip.lerp(nearest(masses, tip), clumping)

  // Dents and clumping have shrunk the crown, so it is stretched back to the variant's size.
  const reaches = tips.map(({ x, z }) => Math.hypot(x, z)).sort((a, b) => b - a)
  const widest = 0.25 * reaches[0] + 0.75 * reaches[Math.floor(0.1 * reaches.length)]
  const highest = Math.max(...tips.map(({ y }) => y))
  const stretch = Math.min(1.25, (height - margin - base) / (highest - base))
  return tips.map(
    ({ x, y, z }) => new Vector3((x * radius) / widest, base + (y - base) * stretch, (z * radius) / widest),
  )
}
