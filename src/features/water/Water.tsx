import type { WaterDescription } from '../../core/description/types'
import { waterSchema } from '../../core/water/waterSchema'
import { plainProps, type WithThreeColors } from '../../react/plainProps'
import { useFeature } from '../../react/useEntry'
import { waterFeature } from './waterFeature'

export type WaterProps = WithThreeColors<WaterDescription>

/** A sea at a `level`, a lake that digs its bed in `areas`, or a river that carves its channel along a `path`. */
export function Water(props: WaterProps) {
  return <primitive object={useFeature('<Water>', waterSchema, waterFeature, plainProps<WaterDescription>(props))} />
}
