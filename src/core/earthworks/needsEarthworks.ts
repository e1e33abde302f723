import type { Area, LandscapeDescription, Road } from '../description/types'

export const isRoad = (area: Area): area is Road => 'grade' in area && Boolean(area.grade)

/** Whether the description has roads or water, whose code is optional. */
export function needsEarthworks({ water, layers }: LandscapeDescription): boolean {
  return Boolean(water?.length || layers?.some(({ areas }) => areas?.some(isRoad)))
}
