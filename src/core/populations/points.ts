import type { Point, SurveyedPoint, SurveyedPosition } from '../description/types'
import type { Ground } from '../ground/Ground'
import { hash1, toUnit } from '../hash'
import { contains } from '../region'
import { Site } from '../Site'
import type { Candidates } from './Candidates'

function positionOf(point: SurveyedPoint): SurveyedPosition {
  return 'position' in point ? point.position : point
}

export function surveyedXZ(point: SurveyedPoint): Point {
  const position = positionOf(point)
  return [position[0], position[position.length - 1]]
}

/** One candidate for each surveyed point, ranked at random below `density`, so that all of them are planted. */
export function points(surveyed: readonly SurveyedPoint[], density: number, ground: Ground): Candidates {
  const place = (site: Site, index: number) => {
    const position = positionOf(surveyed[index])
    site.x = position[0]
    site.z = position[position.length - 1]
    return ground.locate(site, position.length === 3 ? position[1] : undefined)
  }
  // Where each one lands: on a surface, that may be in another tile than the point itself.
  let landings: Float64Array | undefined
  const land = () => {
    const site = new Site()
    const found = new Float64Array(surveyed.length * 2).fill(NaN)
    for (let index = 0; index < surveyed.length; index++) if (place(site, index)) found.set([site.x, site.z], index * 2)
    return found
  }

  return ({ salt, region, site, visit }) => {
    landings ??= land()
    for (let index = 0; index < surveyed.length; index++) {
      if (!contains(region, landings[index * 2], landings[index * 2 + 1])) continue
      const point = surveyed[index]
      place(site, index)
      site.key = hash1(salt, index)
      site.rank = density * toUnit(hash1(site.key, -2))
      site.idA = -2
      site.idB = index
      site.idC = 0
      site.fixed = 'position' in point ? point : undefined
      visit()
    }
  }
}
