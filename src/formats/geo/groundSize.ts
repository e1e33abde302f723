import { EARTH_RADIUS } from '../../core/ground/mercator'
import { extremes } from '../../core/ground/valueRange'
import type { Raster } from '../../core/raster'
import { mercatorScale, type Mercator } from './mercatorScale'
import { metresOfDegrees, roundedSize } from './metresOfDegrees'

/** What a file says about its coordinates. It may say nothing. */
export interface CoordinateSystem {
  /** Set if the coordinates are longitude and latitude. */
  degreesPerUnit?: number
  metresPerUnit?: number
  mercator?: Mercator
  /** The planet's radius at the equator, in metres. */
  radius?: number
  metresPerHeightUnit?: number
}

/** Where a raster lies, in its map's units. */
export interface Placement {
  stepX: number
  stepY: number
  middleX: number
  middleY: number
}

/**
 * No survey in metres has cells as small as the first size, so those are degrees. Up to the second, they could be
 * either.
 */
const [SURELY_DEGREES, MAYBE_DEGREES] = [0.001, 0.05]

/**
 * Guesses the unit of a file that has no coordinate system. If a map in degrees is read as metres, its range of heights
 * exceeds its width.
 */
function looksLikeDegrees({ stepX, stepY, middleX, middleY }: Placement, { data, width, height }: Raster): boolean {
  const [wide, tall] = [stepX * (width - 1), stepY * (height - 1)]
  const isOnGlobe = Math.abs(middleX) + wide / 2 < 361 && Math.abs(middleY) + tall / 2 < 91
  if (!isOnGlobe || stepY > MAYBE_DEGREES) return false
  const [lowest, highest] = extremes(data)
  return stepY < SURELY_DEGREES || highest - lowest > Math.max(wide, tall)
}

/** Metres on the ground between a raster's outer samples, measured at its middle latitude. */
export function groundSize(place: Placement, system: CoordinateSystem, raster: Raster): [number, number] | undefined {
  const [wide, tall] = [place.stepX * (raster.width - 1), place.stepY * (raster.height - 1)]
  const { metresPerUnit, mercator } = system
  // The Earth's ellipsoids differ too little to matter, but other planets do.
  const radius = system.radius && Math.abs(system.radius / EARTH_RADIUS - 1) > 0.01 ? system.radius : EARTH_RADIUS
  const degrees = system.degreesPerUnit ?? (!metresPerUnit && looksLikeDegrees(place, raster) ? 1 : undefined)
  let size: [number, number]
  if (degrees) {
    const scale = (degrees * radius) / EARTH_RADIUS
    size = metresOfDegrees(wide * scale, tall * scale, place.middleY * degrees)
  } else {
    let scale = metresPerUnit ?? 1
    if (mercator) scale *= mercatorScale(mercator, (place.middleY - (mercator.falseNorthing ?? 0)) * scale, radius)
    size = roundedSize(wide * scale, tall * scale)
  }
  return size.every((side) => side > 0 && side < Infinity) ? size : undefined
}
