import type { Area, LayerProps, Road } from '../../core/description/types'
import { isRoad } from '../../core/earthworks/needsEarthworks'
import { maxSlopeOf } from '../../core/roads/planRoads'
import { flag, number, type Rows, type Subject } from './controls'

const canBeRoad = (area: Area) => 'path' in area && area.level === undefined

/** Rows for a layer's paths. Each shows the first one's value, and sets all of them. */
export function roadRows({ props: { areas = [] }, set }: Subject<LayerProps>): Rows {
  const path = areas.find(canBeRoad) as Road | undefined
  if (!path) return []
  const setAll = (fields: Partial<Road>) =>
    set({ areas: areas.map((area) => (canBeRoad(area) ? { ...area, ...fields } : area)) })
  return [
    number('path width', path.width, [0, 20], (width) => setAll({ width })),
    flag('graded', isRoad(path), (grade) => setAll({ grade })),
    isRoad(path) && number('max grade', maxSlopeOf(path), [0, 30], (maxSlope) => setAll({ grade: { maxSlope } })),
  ]
}
