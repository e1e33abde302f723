import type { SurveyedPoint } from '../description/types'
import type { Ground } from '../ground/Ground'
import { hash1, toUnit } from '../hash'
import { memoize } from '../memoize'
import { contains, grow, squareAround, type Region } from '../region'
import { Site } from '../Site'
import type { Candidates } from './Candidates'
import type { Population } from './Population'
import { SortedPositions } from './SortedPositions'
import { positionOf, Survey, SURVEYED } from './Survey'

/** Version 1 edits identify a surveyed plant by this number, followed by its index in the list. */
const BY_INDEX = -2

interface Sorted {
  survey: Survey
  /**
   * The points' positions once they are moved onto the ground. On a surface, that can take a point into another tile.
   */
  projected: SortedPositions
}

/** Every edit makes a new world, which must not sort the points again. On a heightfield the key is the list itself. */
const sortedByMesh = memoize((_: readonly SurveyedPoint[]) => new WeakMap<object, Sorted>())

/** One candidate for each surveyed point, ranked at random below `density`, so that all of them are planted. */
export function points(
  surveyed: readonly SurveyedPoint[],
  bounds: Region,
  density: number,
  ground: Ground,
): Partial<Population> {
  const { mesh } = ground

  function place(site: Site, index: number): boolean {
    const position = positionOf(surveyed[index])
    site.x = position[0]
    site.z = position[position.length - 1]
    return ground.locate(site, position.length === 3 ? position[1] : undefined)
  }

  function sort(): Sorted {
    const survey = new Survey(surveyed, mesh !== undefined)
    if (!mesh) return { survey, projected: survey.sorted }
    const site = new Site()
    const projected = new SortedPositions(surveyed.length, (index) => {
      place(site, index)
      return [site.x, site.z]
    })
    return { survey, projected }
  }

  function sorted(): Sorted {
    const byGround = sortedByMesh(surveyed)
    const key = mesh ?? surveyed
    if (!byGround.has(key)) byGround.set(key, sort())
    return byGround.get(key)!
  }

  const candidates: Candidates = ({ salt, region, site, visit }) => {
    const { survey, projected } = sorted()
    projected.forEachIn(region, (index) => {
      if (!place(site, index) || !contains(region, site.x, site.z)) return
      const point = surveyed[index]
      site.key = hash1(salt, index)
      site.rank = density * toUnit(hash1(site.key, -2))
      site.idA = survey.tags[index]
      site.idB = survey.sorted.x[index]
      site.idC = survey.sorted.z[index]
      site.fixed = 'position' in point ? point : undefined
      visit()
    })
  }

  return {
    candidates,
    // The factor is 0 for the ground's candidates, so only painting can add plants between the points.
    at: (site) => (site.idA <= SURVEYED ? 1 : 0),
    extent: () => ground.bounds ?? grow(bounds, 1e-6),
    stableId: ([kind, index]) => (kind === BY_INDEX && index in surveyed ? sorted().survey.idOf(index) : undefined),
    boundsOf(id) {
      const site = new Site()
      const index = sorted().survey.indexOf(id)
      return index !== undefined && place(site, index) ? squareAround(site.x, site.z, 1e-6) : undefined
    },
  }
}
