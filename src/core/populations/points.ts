import type { Point, SurveyedPoint, SurveyedPosition } from '../description/types'
import type { Ground } from '../ground/Ground'
import { hash1, toUnit } from '../hash'
import { contains, grow, regionAround, squareAround } from '../region'
import { Site } from '../Site'
import type { Candidates } from './Candidates'
import type { Population } from './Population'

function positionOf(point: SurveyedPoint): SurveyedPosition {
  return 'position' in point ? point.position : point
}

export function surveyedXZ(point: SurveyedPoint): Point {
  const position = positionOf(point)
  return [position[0], position[position.length - 1]]
}

/** One candidate for each surveyed point, ranked at random below `density`, so that all of them are planted. */
export function points(surveyed: readonly SurveyedPoint[], density: number, ground: Ground): Partial<Population> {
  const place = (site: Site, index: number) => {
    const position = positionOf(surveyed[index])
    site.x = position[0]
    site.z = position[position.length - 1]
    return ground.locate(site, position.length === 3 ? position[1] : undefined)
  }
  // Where each one lands, from west to east: on a surface, that may be in another tile than the point itself.
  let landings: { x: number; z: number; index: number }[] | undefined
  const land = () => {
    const site = new Site()
    return surveyed
      .flatMap((_, index) => (place(site, index) ? { x: site.x, z: site.z, index } : []))
      .sort((a, b) => a.x - b.x)
  }

  const candidates: Candidates = ({ salt, region, site, visit }) => {
    landings ??= land()
    let first = 0
    for (let end = landings.length; first < end;) {
      const middle = (first + end) >> 1
      if (landings[middle].x < region.minX) first = middle + 1
      else end = middle
    }
    for (let at = first; at < landings.length && landings[at].x < region.maxX; at++) {
      const { x, z, index } = landings[at]
      if (!contains(region, x, z)) continue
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

  return {
    candidates,
    // Between the points, only paint plants anything.
    at: (site) => (site.idA === -2 ? 1 : 0),
    extent: () => ground.bounds ?? grow(regionAround(surveyed.map(surveyedXZ)), 1e-6),
    whereIs([kind, index]) {
      const site = new Site()
      return kind === -2 && index in surveyed && place(site, index) ? squareAround(site.x, site.z, 1e-6) : undefined
    },
  }
}
