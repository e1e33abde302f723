import { EARTH_RADIUS } from '../../core/ground/mercator'

/** WGS 84. */
export const ECCENTRICITY_SQUARED = 0.00669437999014

/** To the millimetre, so that engines whose cosines differ in the last bit still agree on where plants stand. */
export function roundedSize(x: number, z: number): [number, number] {
  return [Math.round(x * 1000) / 1000, Math.round(z * 1000) / 1000]
}

/** Metres from west to east and from north to south, of a box of so many degrees whose middle is at `latitude`. */
export function metresOfDegrees(wide: number, tall: number, latitude: number): [number, number] {
  const radians = Math.PI / 180
  const flattening = 1 - ECCENTRICITY_SQUARED * Math.sin(latitude * radians) ** 2
  const across = EARTH_RADIUS / Math.sqrt(flattening)
  const along = (across * (1 - ECCENTRICITY_SQUARED)) / flattening
  return roundedSize(wide * radians * across * Math.cos(latitude * radians), tall * radians * along)
}
