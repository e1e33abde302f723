import type { PointFunction } from '../userFunction'
import type { World } from '../World'
import { valueRange } from './valueRange'

/**
 * Streamed elevation has no known lowest point, so `heightFrom: 'foot'` counts from this altitude, which is typical of
 * a mountain valley.
 */
const VALLEY_ALTITUDE = 1200

/** Every edit makes a new world, which must not search a surface's triangles again. */
const lowestOfSurface = new WeakMap<object, number>()

/** Returns the height at which the ground's valleys lie. Edits and roads do not change it. */
export function footOf({ plan, assets, ground }: World): number {
  if (plan.ground.kind === 'surface') {
    const surface = assets.get(plan.ground.asset)!
    if (!lowestOfSurface.has(surface)) lowestOfSurface.set(surface, ground.heightSpan(ground.bounds!)[0])
    return lowestOfSurface.get(surface)!
  }
  const { source } = plan.ground
  switch (source.kind) {
    case 'flat':
      return source.height
    case 'tiles':
      return VALLEY_ALTITUDE - source.datum
    case 'function':
      return (assets.get(source.asset) as PointFunction)(0, 0)
    case 'samples':
      return source.offset + (source.scale * valueRange(assets.get(source.asset) as number[])[0]) / source.full
    default:
      return 0
  }
}
