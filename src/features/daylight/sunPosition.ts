import { MathUtils, Object3D, type Vector3 } from 'three'
import type { DaylightSettings } from './daylightSettings'

/** The sun's angle from the equator on a day in late spring, which puts it just above the horizon at 6 and at 18. */
const DECLINATION = 8 * MathUtils.DEG2RAD

/** Writes the unit vector toward the sun. Unless `north` turns them, north is −Z and east is +X. */
export function findSun({ hour, latitude, north }: DaylightSettings, toSun: Vector3): Vector3 {
  const hourAngle = ((hour - 12) * Math.PI) / 12
  const tilt = latitude * MathUtils.DEG2RAD
  const toPole = (latitude < 0 ? -1 : 1) * Math.sin(DECLINATION)
  const toMeridian = Math.cos(DECLINATION) * Math.cos(hourAngle)
  toSun.x = -Math.cos(DECLINATION) * Math.sin(hourAngle)
  toSun.y = toPole * Math.sin(tilt) + toMeridian * Math.cos(tilt)
  toSun.z = toMeridian * Math.sin(tilt) - toPole * Math.cos(tilt)
  return toSun.applyAxisAngle(Object3D.DEFAULT_UP, -north * MathUtils.DEG2RAD)
}
