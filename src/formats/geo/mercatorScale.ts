import { EARTH_RADIUS } from '../../core/ground/mercator'
import { ECCENTRICITY_SQUARED } from './metresOfDegrees'

export interface Mercator {
  /** Web Mercator and its forerunners project as if the Earth were a sphere. */
  isSpherical?: boolean
  /** The map's scale on the equator. */
  scale?: number
  /** Degrees: the latitude at which the map is true, for the variant that gives no `scale`. */
  parallel?: number
  /** The equator's northing, in map units. */
  falseNorthing?: number
}

/** The latitude is found by iteration, and each pass gains two digits. */
const PASSES = 6

/** Returns the metres on the ground in one metre of a Mercator map, at `north` map metres from the equator. */
export function mercatorScale(
  { isSpherical, scale, parallel }: Mercator,
  north: number,
  radius = EARTH_RADIUS,
): number {
  const eccentricity = isSpherical ? 0 : Math.sqrt(ECCENTRICITY_SQUARED)
  /** The length of a parallel over that of the equator. */
  const shrink = (latitude: number) => Math.cos(latitude) / Math.sqrt(1 - (eccentricity * Math.sin(latitude)) ** 2)
  const onEquator = parallel ? shrink((parallel * Math.PI) / 180) : scale || 1
  let latitude = 0
  for (let pass = 0; pass < PASSES; pass++) {
    const correction = eccentricity * Math.atanh(eccentricity * Math.sin(latitude))
    latitude = Math.atan(Math.sinh(north / radius / onEquator + correction))
  }
  return shrink(latitude) / onEquator
}
