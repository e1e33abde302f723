import type { WaterDescription } from '../../core/description/types'
import { Shape } from '../../core/layers/Shape'
import type { WaterPlan } from '../../core/plan/EarthworksPlan'
import { distanceTo, union, type Region } from '../../core/region'

/** When the nearest mirror is chosen, a sea counts as this many metres away, so that a nearer lake wins. */
const SEA_DISTANCE = 200

/** A sea or a lake that has asked for true reflections. A sea has no bounds. */
export interface MirrorPlane {
  level: number
  bounds?: Region
}

export function findMirrors(plan: WaterPlan | undefined, waters: readonly WaterDescription[]): MirrorPlane[] {
  const { sea, lakes = [] } = plan ?? {}
  const mirrors = lakes
    .filter(({ index }) => waters[index]?.mirror)
    .map(({ level, areas }) => ({ level, bounds: areas.map((area) => Shape.fromArea(area).bounds).reduce(union) }))
  return sea && waters[sea.index]?.mirror ? [...mirrors, sea] : mirrors
}

/** Each mirror draws the whole scene again, so only the nearest is used. */
export function nearestMirror(mirrors: MirrorPlane[], viewer: { x: number; z: number }): MirrorPlane | undefined {
  let nearest: MirrorPlane | undefined
  let least = Infinity
  for (let index = 0; index < mirrors.length; index++) {
    const { bounds } = mirrors[index]
    const distance = bounds ? distanceTo(bounds, viewer.x, viewer.z) : SEA_DISTANCE
    if (distance < least) nearest = mirrors[index]
    least = Math.min(least, distance)
  }
  return nearest
}
