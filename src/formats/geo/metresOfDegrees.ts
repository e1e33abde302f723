import { EARTH_RADIUS } from '../../core/ground/mercator'

/** The squared eccentricity of the WGS 84 ellipsoid. */
export const ECCENTRICITY_SQUARED = 0.00669437999014

/**
 * Rounds to millimetres, so that JavaScript engines whose cosines differ in the last bit still place the same plants.
 */
export function roundedSize(x: number, z: number): [number, number] {
  return [Math.round(x * 1000) / 1000, Math.round(z * 1000) / 1000]
}

/** Returns the width and the height in metres of a box that is given in degrees and is centred on `latitude`. */
export function metresOfDegrees(wide: number, tall: number, latitude: number): [number, number] {
  const radians = Math.PI / 180
  const flattening = 1 - ECCENTRICITY_SQUARED * Math.sin(latitude * radians) ** 2
  const across = EARTH_RADIUS / Math.sqrt(flattening)
  const along = (across * (1 - ECCENTRICITY_SQUARED)) / flattening
  return roundedSize(wide * radians * across * Math.cos(latitude * radians), tall * radians * along)
}
