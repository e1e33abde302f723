import { Vector3 } from 'three'
import type { Between } from '../../toolkit/assembleSpecies'

export const UP = new Vector3(0, 1, 0)

/** Returns a unit vector. Every direction is equally likely. */
export function randomDirection(between: Between): Vector3 {
  return new Vector3().setFromSphericalCoords(1, Math.acos(between(-1, 1)), between(0, 2 * Math.PI))
}
